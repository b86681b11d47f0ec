import { unwrap } from "@ahp/abstractions";
import { MultiHostClient } from "@ahp/multihost";
import { FakeClock, TestHost } from "@ahp/testing";
import { onTestFinished } from "vitest";

/** A multi-host client and any number of hosts, on one fake clock. */
export function fleet(options = {}) {
  const clock = new FakeClock();
  const problems = [];
  const servers = [];
  const onProblem = (problem, _cause, hostId) => problems.push({ hostId, ...problem });
  const hosts = new MultiHostClient({ clock, onProblem, ...options });
  onTestFinished(() => Promise.all([hosts, ...servers].map((owner) => owner.close())));
  const newServer = (serverOptions = {}) => {
    servers.push(new TestHost({ clock, ...serverOptions }));
    return servers.at(-1);
  };
  const add = async (id, { server = newServer(), ...config } = {}) => {
    unwrap(await hosts.addHost({ id, transport: server.transport, ...config }));
    return server;
  };
  const statuses = () => hosts.hosts.getSnapshot().map(({ id, state }) => `${id} ${state.status}`);
  return { clock, hosts, problems, newServer, add, statuses };
}

/** Drains a stream into `log`, which gets "end" or the problem's code last. */
export function logOf(stream, describe = (item) => item, log = []) {
  const drain = async () => {
    for await (const item of stream) log.push(describe(item));
  };
  drain().then(
    () => log.push("end"),
    ({ code }) => log.push(code),
  );
  return log;
}

/** The methods of the frames that clients send to a host from now on. */
export function sentTo(server) {
  const methods = [];
  server.onFrame(({ from, message }) => from === "client" && methods.push(message.method));
  return methods;
}

export const retitle = (title) => ({ type: "session/titleChanged", title });
