import { unwrap } from "@ahp/abstractions";
import {
  AggregationTemporality,
  InMemoryMetricExporter,
  MeterProvider,
  PeriodicExportingMetricReader,
} from "@opentelemetry/sdk-metrics";
import { expect, test, vi } from "vitest";
import { fleet, logOf, retitle } from "./setup.js";

const SESSION = "s:/1";
const brief = (event) =>
  event.type === "action" ? `${event.replayed ? "replayed " : ""}${event.envelope.action.title}` : event.type;

async function following(serverOptions = {}, options = {}) {
  const setup = fleet(options);
  const server = setup.newServer(serverOptions);
  server.addSession({ uri: SESSION });
  await setup.add("a", { server, initialSubscriptions: [{ kind: "session", uri: SESSION }] });
  const rename = (...titles) => titles.map((title) => server.emit(SESSION, retitle(title)));
  const renameOffline = async (...titles) => {
    server.goOffline();
    await setup.clock.settle();
    rename(...titles);
    server.goOnline();
    await setup.clock.advance(1_000);
  };
  return { ...setup, server, rename, renameOffline };
}

test("events name their host, take in hosts that come later, and finish at close", async () => {
  const { hosts, add, rename, clock } = await following();
  const log = logOf(hosts.events(), ({ hostId, event }) => `${hostId} ${event.channel} ${brief(event)}`);
  await add("b");
  rename("one");
  await clock.settle();
  await hosts.close();
  expect(log).toEqual(expect.arrayContaining(["b ahp-root:// snapshot", "a s:/1 one", "end"]));
  expect(await hosts.events().next()).toMatchObject({ done: true });
});

test("a replay arrives as actions, however small the reader's capacity", async () => {
  const { hosts, rename, renameOffline, clock } = await following();
  const streams = [hosts.eventsForHost("a", { uri: SESSION, capacity: 1 }), hosts.events({ capacity: 1 })];
  await renameOffline("1", "2", "3");
  const logs = streams.map((stream) => logOf(stream, (item) => brief(item.event ?? item)));
  await clock.settle();
  expect(logs).toEqual(Array(2).fill(["replayed 1", "replayed 2", "replayed 3"]));
  rename("4");
  await clock.settle();
  expect(logs[0].at(-1)).toBe("4");
});

test("fresh state arrives as a snapshot of each resource, before the host is connected", async () => {
  const { hosts, renameOffline } = await following({ replayBufferSize: 0 });
  const log = logOf(hosts.events(), ({ event }) => `${event.type} ${event.channel}`);
  logOf(hosts.hostChanges(), ({ state }) => state?.status, log);
  await renameOffline("1");
  expect(log).toEqual(["reconnecting", "snapshot ahp-root://", "snapshot s:/1", "connected"]);
});

test("host changes tell a host's whole life", async () => {
  const { hosts, add, clock } = fleet();
  const log = logOf(hosts.hostChanges(), ({ type, hostId, state }) =>
    `${hostId} ${type} ${state?.status ?? ""}`.trim(),
  );
  await add("a");
  await hosts.close();
  await clock.settle();
  expect(log).toEqual(["a added connecting", "a state connected", "a removed", "end"]);
});

test.each(["eventsForHost", "snapshotsForHost", "sessionsForHost"])(
  "%s finishes at the host's removal, and throws for an unknown host or an abort",
  async (method) => {
    const { hosts, clock } = await following();
    const abort = new AbortController();
    const streams = [hosts[method]("a"), hosts[method]("x"), hosts[method]("a", { signal: abort.signal })];
    const logs = streams.map((stream) => logOf(stream));
    abort.abort();
    unwrap(await hosts.removeHost("a"));
    await clock.settle();
    expect(logs.map((log) => log.at(-1))).toEqual(["end", "NotFound", "Cancelled"]);
  },
);

test("a slow reader of snapshots or sessions gets the latest", async () => {
  const { hosts, clock, renameOffline, server } = await following();
  const [snapshots, sessions] = [hosts.snapshotsForHost("a"), hosts.sessionsForHost("a")];
  const first = (await snapshots.next()).value;
  expect(first).toMatchObject({ id: "a", label: "a", generation: 1, agents: [{ provider: "test" }] });
  expect(first).toMatchObject({ clientId: hosts.host("a").clientId, lastConnectedAt: clock.now() });
  await renameOffline("1");
  await renameOffline("2");
  const logs = [logOf(snapshots), logOf(sessions)];
  await clock.settle();
  expect(logs[0]).toMatchObject([{ generation: 3, serverSeq: server.serverSeq, state: { status: "connected" } }]);
  expect(logs[0][0].lastConnectedAt).toBeGreaterThan(first.lastConnectedAt);
  expect(logs[1]).toMatchObject([{ status: "live", state: [{ title: "2" }] }]);
});

test("a host's events are hooked only while someone reads them", async () => {
  const { hosts } = await following();
  const unhook = vi.fn();
  const onEvent = vi.spyOn(hosts.host("a"), "onEvent").mockReturnValue(unhook);
  for (const store of [hosts.hosts, hosts.agents, hosts.sessions]) store.getSnapshot();
  hosts.hostChanges();
  expect(onEvent).not.toHaveBeenCalled();
  for (const stream of [hosts.events(), hosts.eventsForHost("a")]) await stream.return();
  expect([onEvent.mock.calls.length, unhook.mock.calls.length]).toEqual([2, 2]);
});

test("a reader that falls behind gets LimitExceeded, and its drops are counted by stream", async () => {
  const exporter = new InMemoryMetricExporter(AggregationTemporality.CUMULATIVE);
  const meterProvider = new MeterProvider({ readers: [new PeriodicExportingMetricReader({ exporter })] });
  const { hosts, rename, renameOffline, clock } = await following({}, { meterProvider, eventCapacity: 1 });
  const streams = [hosts.events(), hosts.eventsForHost("a"), hosts.hostChanges()];
  rename("1", "2");
  await clock.settle();
  await renameOffline();
  for (const stream of streams) await expect(stream.next()).rejects.toMatchObject({ code: "LimitExceeded" });
  await meterProvider.forceFlush();
  const { metrics } = exporter.getMetrics()[0].scopeMetrics[0];
  const { dataPoints } = metrics.find(({ descriptor }) => descriptor.name === "ahp.client.events.dropped");
  expect(Object.fromEntries(dataPoints.map(({ attributes, value }) => [attributes["ahp.stream"], value]))).toEqual({
    "host-subscription": 2,
    "host-resource": 2,
    "host-event": 2,
  });
  await meterProvider.shutdown();
});
