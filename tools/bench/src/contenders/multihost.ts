import { type HostConnection, unwrap } from "@ahp/client";
import { MultiHostClient } from "@ahp/multihost";
import { webSocket } from "@ahp/transport-ws";
import { type Contender, type Job, START } from "../jobs.js";
import { CHANGES, orderOf } from "../sessions.js";
import { cpuMs, liveHeapBytes } from "./measure.js";
import { timeStream, watch } from "./sdk.js";

const UNCHANGED_READS = 1_000_000;

/** The job's hosts, with every merged view in use, as in an app that shows them. */
async function addHosts(url: string, { hosts: count = 1 }: Job) {
  const hosts = new MultiHostClient();
  const connections: HostConnection[] = [];
  for (let index = 0; index < count; index++) {
    const id = String(index);
    // A ping from each of many hosts would be counted as the cost of whatever is being measured.
    const keepAlive = count > 1 ? false : undefined;
    connections.push(unwrap(await hosts.addHost({ id, label: id, transport: webSocket(`${url}/${id}`), keepAlive })));
  }
  await new Promise<void>((resolve) => {
    hosts.hosts.subscribe(() => hosts.hosts.getSnapshot().every((entry) => entry.sessionsLoaded) && resolve());
    hosts.sessions.getSnapshot();
  });
  for (const view of [hosts.sessions, hosts.agents]) {
    view.getSnapshot();
    view.subscribe(view.getSnapshot);
  }
  const [first] = connections;
  if (!first) throw new RangeError("The job has no hosts.");
  return { hosts, connections, first };
}

export const multiHostStream: Contender = async (url, job) => timeStream((await addHosts(url, job)).first, job);

/** Bytes of heap that are still live afterwards, with a listener and an `events()` reader at work. */
export const multiHostHeap: Contender = async (url, job) => {
  const { hosts, first } = await addHosts(url, job);
  const { play, outcome } = await watch(first, job);
  const events = hosts.events();
  const read = async (): Promise<void> => {
    for (let left = job.size; left > 0; left--) if ((await events.next()).done) throw new Error("Events were lost.");
  };
  const before = liveHeapBytes();
  await Promise.all([read(), play()]);
  return { cost: liveHeapBytes() - before, outcome: outcome() };
};

/** The cost of one change, from asking the host for it to holding the new list. */
export const mergedSessions: Contender = async (url, job) => {
  const { hosts, connections } = await addHosts(url, job);
  let onChange = () => {};
  hosts.sessions.subscribe(() => onChange());
  const cost = await cpuMs(async () => {
    for (const connection of connections.slice(0, CHANGES)) {
      const before = hosts.sessions.getSnapshot();
      await new Promise<void>((resolve) => {
        onChange = resolve;
        void connection.requestUntyped(START);
      });
      if (hosts.sessions.getSnapshot() === before) throw new Error("A change did not show.");
    }
  });
  const list = hosts.sessions.getSnapshot();
  const unchangedMs = await cpuMs(() => {
    for (let read = 0; read < UNCHANGED_READS; read++) {
      if (hosts.sessions.getSnapshot() !== list) throw new Error("A read with no change made a new list.");
    }
  });
  const note = `an unchanged read gives the same array in ${((unchangedMs * 1e6) / UNCHANGED_READS).toFixed(0)} ns`;
  return { cost: cost / CHANGES, outcome: orderOf(list.map((row) => row.summary)), note };
};
