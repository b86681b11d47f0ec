import { unwrap } from "@ahp/abstractions";
import { hostedResourceKey, MultiHostClient, parseHostedResourceKey } from "@ahp/multihost";
import { expect, test } from "vitest";
import { fleet, retitle, sentTo } from "./setup.js";

const codeOf = (result) => result.problem?.code;

test("a host is added, looked up and removed", async () => {
  const { hosts, newServer, statuses, clock } = fleet();
  const server = newServer();
  const connection = unwrap(await hosts.addHost({ id: "a", transport: server.transport }));
  expect(hosts.host("a")).toBe(connection);
  expect(statuses()).toEqual(["a connected"]);
  unwrap(await hosts.removeHost("a"));
  await clock.settle();
  expect([hosts.host("a"), statuses(), server.connectionCount]).toEqual([undefined, [], 0]);
});

test("every call on an unknown host gives NotFound", async () => {
  const { hosts } = fleet();
  const results = [
    await hosts.removeHost("x"),
    await hosts.reconnect("x"),
    await hosts.dispatch("x", "session", "s:/1", retitle("t")),
    hosts.channel("x", "session", "s:/1"),
    hosts.clientFor("x"),
  ];
  expect(results.map(codeOf)).toEqual(Array(5).fill("NotFound"));
});

test("an id is taken from the moment its host is added", async () => {
  const { hosts, newServer } = fleet();
  const { transport } = newServer();
  const both = await Promise.all([1, 2].map(() => hosts.addHost({ id: "a", transport })));
  expect(both.map(codeOf)).toEqual([undefined, "Conflict"]);
});

test.each([{ id: "" }, { id: 7 }, { clientId: "" }, { requestTimeoutMs: -1 }])("%j is refused", async (config) => {
  const { hosts, newServer, statuses } = fleet();
  const added = await hosts.addHost({ id: "a", transport: newServer().transport, ...config });
  expect(Object.keys(added.problem.errors)).toEqual(Object.keys(config));
  expect(statuses()).toEqual([]);
});

test("a host that fails its first attempt is not kept, unless that is asked for", async () => {
  const { hosts, newServer, statuses, clock } = fleet();
  const asleep = newServer();
  asleep.goOffline();
  expect(codeOf(await hosts.addHost({ id: "a", transport: asleep.transport }))).toBe("RuntimeHostUnavailable");
  expect([statuses(), clock.pendingTimers]).toEqual([[], 0]);
  const kept = await hosts.addHost({ id: "a", transport: asleep.transport, keepOnFailure: true });
  expect([codeOf(kept), statuses()]).toEqual(["RuntimeHostUnavailable", ["a reconnecting"]]);
  asleep.goOnline();
  await clock.advance(1_000);
  expect(statuses()).toEqual(["a connected"]);
});

test("a mute host delays no other", async () => {
  const { hosts, newServer, add, statuses, clock } = fleet();
  const mute = newServer();
  mute.mute();
  const slow = hosts.addHost({ id: "slow", transport: mute.transport });
  (await add("quick")).addSession();
  hosts.sessions.getSnapshot();
  await clock.settle();
  expect(statuses()).toEqual(["slow connecting", "quick connected"]);
  expect(hosts.sessions.getSnapshot()).toHaveLength(1);
  await clock.advance(30_000);
  expect([codeOf(await slow), statuses()]).toEqual(["Timeout", ["quick connected"]]);
});

const stuckStore = { load: () => new Promise(() => {}), save() {} };

test.each([
  ["its handshake", {}],
  ["its client id", { clientIdStore: stuckStore }],
])("adding settles when a host that waits for %s is aborted, removed or closed", async (_, options) => {
  const { hosts, newServer, statuses, clock } = fleet(options);
  const mute = newServer();
  mute.mute();
  const abort = new AbortController();
  const { transport } = mute;
  const aborted = hosts.addHost({ id: "aborted", transport }, { signal: abort.signal });
  const removed = hosts.addHost({ id: "removed", transport });
  const closed = hosts.addHost({ id: "closed", transport });
  await clock.settle();
  abort.abort();
  expect(codeOf(await aborted)).toBe("Cancelled");
  unwrap(await hosts.removeHost("removed"));
  expect((await removed).problem.detail).toContain("removed");
  await hosts.close();
  expect((await closed).problem.detail).toContain("closed");
  expect(codeOf(await hosts.addHost({ id: "late", transport }))).toBe("RuntimeHostUnavailable");
  expect([statuses(), clock.pendingTimers]).toEqual([[], 0]);
});

test("a connection that the app closes leaves the registry", async () => {
  const { hosts, add, statuses, clock } = fleet();
  await add("a");
  await hosts.host("a").close();
  await clock.settle();
  expect(statuses()).toEqual([]);
  await add("a");
});

test("reconnecting all that are down skips the rest, and gives the failures by host", async () => {
  const { hosts, add, statuses, clock } = fleet();
  const sentToHealthy = sentTo(await add("healthy"));
  const [back, dead] = [await add("back", { reconnect: false }), await add("dead")];
  back.dropConnections();
  dead.goOffline();
  await clock.settle();
  expect(statuses()).toEqual(["healthy connected", "back failed", "dead reconnecting"]);
  const failures = await hosts.reconnectAllUnavailable();
  expect([...failures].map(([id, { code }]) => [id, code])).toEqual([["dead", "RuntimeHostUnavailable"]]);
  expect(statuses()).toEqual(["healthy connected", "back connected", "dead reconnecting"]);
  expect(sentToHealthy).toEqual([]);
});

test("single gives a client with its one host, or leaves nothing behind", async () => {
  const { newServer, clock } = fleet();
  const server = newServer();
  const { hosts, host } = unwrap(await MultiHostClient.single({ id: "only", transport: server.transport }, { clock }));
  expect(hosts.host("only")).toBe(host);
  await hosts.close();
  server.goOffline();
  const failed = await MultiHostClient.single({ id: "only", transport: server.transport }, { clock });
  await server.close();
  expect([codeOf(failed), clock.pendingTimers]).toEqual(["RuntimeHostUnavailable", 0]);
});

test("a host's own options win over the shared ones, but not when they are undefined", async () => {
  const { hosts, add } = fleet({ protocolVersions: ["0.9.0"] });
  await add("shared", { protocolVersions: undefined });
  await add("own", { protocolVersions: ["1.0.0"] });
  expect(["shared", "own"].map((id) => hosts.snapshotOf(id).protocolVersion)).toEqual(["0.9.0", "1.0.0"]);
});

test("initial subscriptions are held, and one that fails is reported with its host", async () => {
  const { hosts, add, newServer, problems, clock } = fleet();
  const server = newServer();
  const { session } = server.addSession();
  const initialSubscriptions = [session, "s:/none"].map((uri) => ({ kind: "session", uri }));
  await add("a", { server, initialSubscriptions });
  await clock.settle();
  expect(hosts.snapshotOf("a").subscriptions).toEqual(["ahp-root://", session]);
  expect(problems).toMatchObject([{ hostId: "a", code: "NotFound" }]);
});

test("equal URIs on two hosts never collide", async () => {
  const { hosts, add } = fleet();
  for (const id of ["a", "b"]) (await add(id)).addSession({ uri: "s:/same", title: id });
  const leases = ["a", "b"].map((id) => unwrap(hosts.channel(id, "session", "s:/same")));
  await Promise.all(leases.map((lease) => lease.ready()));
  unwrap(await hosts.dispatch("b", "session", "s:/same", retitle("renamed")));
  expect(leases.map((lease) => lease.getSnapshot().state.title)).toEqual(["a", "renamed"]);
});

test("a key tells every pair of host and URI apart, and can be read back", () => {
  const pairs = [
    ["a/b", "c"],
    ["a", "b/c"],
    ["a%2Fb", "c"],
    ["🌍", "s:/\ud800%"],
  ];
  const keys = pairs.map(([hostId, uri]) => hostedResourceKey(hostId, uri));
  expect(keys.map((key) => Object.values(unwrap(parseHostedResourceKey(key))))).toEqual(pairs);
  for (const key of ["", "a", "a/b/c", "a/%zz"]) expect(codeOf(parseHostedResourceKey(key))).toBe("ValidationFailed");
});

test.each([[["ahp-root://"]], [[{ kind: "chat", uri: "test:/chat" }, null]], ["ahp-root://"]])(
  "initial subscriptions of %j are refused by name, before anything connects",
  async (initialSubscriptions) => {
    const { hosts, newServer, statuses } = fleet();
    const added = await hosts.addHost({ id: "a", transport: newServer().transport, initialSubscriptions });
    expect(added).toMatchObject({ problem: { errors: { initialSubscriptions: ["must be a list of { kind, uri }"] } } });
    expect(statuses()).toEqual([]);
  },
);
