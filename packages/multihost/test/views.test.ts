import { unwrap } from "@ahp/abstractions";
import { RpcError } from "@ahp/testing";
import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { SortedRows } from "../src/views/sorted-rows.js";
import { fleet, retitle, sentTo } from "./setup.js";

const titles = (hosts) =>
  hosts.sessions
    .getSnapshot()
    .map(({ hostLabel, summary, stale }) => `${hostLabel}:${summary.title}${stale ? "?" : ""}`);

test("no host lists its sessions until the merged view is used", async () => {
  const { hosts, add, newServer, clock } = fleet();
  const server = newServer();
  const sent = sentTo(server);
  await add("a", { server });
  for (const store of [hosts.hosts, hosts.agents]) store.subscribe(() => {});
  hosts.snapshotOf("a");
  await clock.settle();
  expect([sent.includes("listSessions"), hosts.hosts.getSnapshot()[0].sessionsLoaded]).toEqual([false, false]);
  hosts.sessions.getSnapshot();
  await clock.settle();
  expect([sent.includes("listSessions"), hosts.hosts.getSnapshot()[0].sessionsLoaded]).toEqual([true, true]);
});

test("sessions are ordered by instant, then by host, then by URI", async () => {
  const { hosts, add, clock } = fleet();
  const times = {
    b: { 2: "2026-01-01T10:00:00Z", 1: "2026-01-01T10:00:00.000Z", 4: "2026-01-01T10:00:00.001Z" },
    a: { 0: "no date", 3: "2026-01-01T12:00:00+02:00", 5: "2026-01-01T11:00:00+02:00" },
  };
  for (const [id, sessions] of Object.entries(times)) {
    const items = Object.entries(sessions).map(([title, modifiedAt]) => ({
      resource: `s:/${title}`,
      title,
      modifiedAt,
    }));
    (await add(id, { label: id.toUpperCase() })).handle("listSessions", () => ({ items: items.toReversed() }));
  }
  hosts.sessions.getSnapshot();
  await clock.settle();
  expect(titles(hosts)).toEqual(["B:4", "A:3", "B:1", "B:2", "A:5", "A:0"]);
});

test("a view keeps its identity until it changes, and then so do its other rows", async () => {
  const { hosts, add, clock } = fleet();
  const server = await add("a");
  const { session } = server.addSession({ title: "one" });
  server.addSession({ title: "two" });
  const stores = [hosts.hosts, hosts.agents, hosts.sessions];
  const listeners = stores.map(() => vi.fn());
  stores.forEach(({ subscribe }, index) => void subscribe(listeners[index]));
  await clock.settle();
  const before = stores.map(({ getSnapshot }) => getSnapshot());
  vi.clearAllMocks();
  server.emit("ahp-root://", { type: "root/terminalsChanged", terminals: [] });
  server.emit(session, retitle("renamed"));
  await clock.settle();
  expect(stores.map(({ getSnapshot }, index) => getSnapshot() === before[index])).toEqual([true, true, false]);
  expect(listeners.map(({ mock }) => mock.calls.length)).toEqual([0, 0, 1]);
  const kept = hosts.sessions.getSnapshot().filter((row) => before[2].includes(row));
  expect(kept.map(({ summary }) => summary.title)).toEqual(["two"]);
  expect(before[2].map(({ summary }) => summary.title).sort()).toEqual(["one", "two"]);
});

test("a host's rows are stale while it is down, catch up when it is back, and go with it", async () => {
  const { hosts, add, clock } = fleet();
  const [a, b] = [await add("a"), await add("b")];
  const { session } = a.addSession({ title: "old" });
  b.addSession({ title: "other" });
  hosts.sessions.getSnapshot();
  await clock.advance(1);
  a.goOffline();
  a.disposeSession(session);
  a.addSession({ title: "new" });
  await clock.settle();
  expect(titles(hosts)).toEqual(["a:old?", "b:other"]);
  expect(hosts.agents.getSnapshot().map(({ stale }) => stale)).toEqual([true, false]);
  a.goOnline();
  await clock.advance(1_000);
  expect(titles(hosts)).toEqual(["a:new", "b:other"]);
  void hosts.removeHost("a");
  expect(titles(hosts)).toEqual(["b:other"]);
  expect(hosts.agents.getSnapshot()).toMatchObject([{ hostId: "b", stale: false }]);
});

test("agents follow their host's changes, in its order", async () => {
  const { hosts, add, newServer, clock } = fleet();
  const server = await add("z", { server: newServer({ agents: [{ provider: "y" }, { provider: "x" }] }) });
  await add("a");
  const providers = () => hosts.agents.getSnapshot().map(({ hostId, agent }) => `${hostId}:${agent.provider}`);
  expect(providers()).toEqual(["z:y", "z:x", "a:test"]);
  server.emit("ahp-root://", { type: "root/agentsChanged", agents: server.stateOf("ahp-root://").agents.toReversed() });
  await clock.settle();
  expect(providers()).toEqual(["z:x", "z:y", "a:test"]);
});

test("a host that cannot list its sessions says why", async () => {
  const { hosts, add, clock } = fleet();
  (await add("a")).handle("listSessions", () => Promise.reject(new RpcError(-32603, "disk full")));
  hosts.sessions.getSnapshot();
  await clock.settle();
  expect(hosts.hosts.getSnapshot()[0].sessionsProblem.detail).toContain("disk full");
});

test("a listener that throws is reported and stops no other", async () => {
  const { hosts, add, problems } = fleet();
  const [second, gone] = [vi.fn(), vi.fn()];
  hosts.hosts.subscribe(() => unwrap({ ok: false, problem: { code: "Conflict" } }));
  hosts.hosts.subscribe(second);
  hosts.hosts.subscribe(gone)();
  await add("a");
  expect(problems[0]).toMatchObject({ code: "Conflict" });
  expect([second.mock.calls.length > 0, gone.mock.calls.length]).toEqual([true, 0]);
});

test("any changes, few or many, leave the list as a full sort would", () => {
  const row = fc.record({ rank: fc.nat(5), hostId: fc.constantFrom("a", "b"), tie: fc.nat(3) });
  const change = fc.record({
    added: fc.array(row, { maxLength: 30, size: "max" }),
    everyNth: fc.integer({ min: 1, max: 40 }),
  });
  const keyOf = ({ rank, hostId, tie }) => `${rank}${hostId}${tie}`;
  fc.assert(
    fc.property(fc.array(change), (changes) => {
      const sorted = new SortedRows();
      let all = [];
      for (const { added, everyNth } of changes) {
        const rows = added.map((place) => ({ ...place, item: { key: keyOf(place) } }));
        const removed = all.filter((_, index) => index % everyNth === 0);
        all = [...all.filter((one) => !removed.includes(one)), ...rows];
        sorted.change(removed, rows);
        expect(sorted.items.map(({ key }) => key)).toEqual(all.map(keyOf).sort());
        expect(all.every(({ item }) => sorted.items.includes(item))).toBe(true);
      }
    }),
    { seed: 1, numRuns: 200 },
  );
});

test("a large view gathers a burst of changes for its listeners, but is never behind when read", async () => {
  const { hosts, add, clock } = fleet();
  const server = await add("a");
  const items = Array.from({ length: 20_000 }, (_, n) => ({ resource: `s:/${n}`, modifiedAt: "2026-01-01T00:00:00Z" }));
  server.handle("listSessions", () => ({ items }));
  const sizes = [];
  hosts.sessions.subscribe(() => sizes.push(hosts.sessions.getSnapshot().length));
  await clock.settle();
  await clock.advance(10);
  const removeSession = (n) => {
    server.notify("root/sessionRemoved", { channel: "ahp-root://", session: `s:/${n}` });
    return clock.settle();
  };
  for (const n of [1, 2, 3]) await removeSession(n);
  expect([sizes, hosts.sessions.getSnapshot().length]).toEqual([[20_000, 19_999], 19_997]);
  await clock.advance(10);
  await Promise.all([hosts.close(), server.close()]);
  expect([sizes, clock.pendingTimers]).toEqual([[20_000, 19_999, 19_997, 0], 0]);
});
