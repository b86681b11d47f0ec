import { unwrap } from "@ahp/abstractions";
import { MultiHostClient } from "@ahp/multihost";
import { FakeClock, TestHost } from "@ahp/testing";
import { expect, test } from "vitest";
import { retitle } from "./setup.js";

const HOSTS = 1_000;
const SESSIONS = 100;

test("a thousand hosts with a hundred sessions each connect, a tenth flap and restart, and the merged views end exactly right", async () => {
  const [hostClock, clock] = [new FakeClock(), new FakeClock()];
  const problems = [];
  const hosts = new MultiHostClient({ clock, onProblem: (problem) => problems.push(problem) });
  const expected = new Map();
  const servers = Array.from({ length: HOSTS }, (_, index) => ({
    id: `host-${String(index).padStart(4, "0")}`,
    server: new TestHost({ clock: hostClock }),
  }));
  const flapping = servers.filter((_, index) => index % 10 === 3);
  const addSession = ({ id, server }, title) => {
    const uri = `test:/${title}`;
    server.addSession({ uri, title });
    expected.set(`${id} ${uri}`, { time: hostClock.now(), title });
  };
  for (let n = 0; n < SESSIONS; n++) {
    hostClock.jump(n % 2);
    for (const one of servers) addSession(one, `s${n}`);
  }
  for (const store of [hosts.hosts, hosts.sessions, hosts.agents]) store.subscribe(store.getSnapshot);
  (await Promise.all(servers.map(({ id, server }) => hosts.addHost({ id, transport: server.transport })))).map(unwrap);
  await clock.settle();
  expect(hosts.sessions.getSnapshot()).toHaveLength(HOSTS * SESSIONS);

  for (const [round, fault] of ["dropConnections", "restart", "dropConnections"].entries()) {
    hostClock.jump(1_000);
    for (const one of flapping) {
      one.server[fault]();
      one.server.disposeSession(`test:/s${round}`);
      expected.delete(`${one.id} test:/s${round}`);
      addSession(one, `new${round}`);
      one.server.emit("test:/s50", retitle(`round ${round}`));
      expected.get(`${one.id} test:/s50`).title = `round ${round}`;
    }
    await clock.settle();
    expect(hosts.sessions.getSnapshot().filter(({ stale }) => stale)).toHaveLength(flapping.length * SESSIONS);
    await clock.advance(2_000);
  }

  const right = [...expected]
    .sort(([key, one], [otherKey, other]) => other.time - one.time || (key < otherKey ? -1 : 1))
    .map(([key, { title }]) => `${key} ${title} false`);
  const merged = hosts.sessions
    .getSnapshot()
    .map((row) => `${row.hostId} ${row.summary.resource} ${row.summary.title} ${row.stale}`);
  expect(merged).toHaveLength(right.length);
  expect(merged.find((line, index) => line !== right[index])).toBeUndefined();
  expect(
    hosts.hosts.getSnapshot().map(({ id, state, sessionsLoaded }) => [id, state.generation, sessionsLoaded]),
  ).toEqual(servers.map((one) => [one.id, flapping.includes(one) ? 4 : 1, true]));
  expect(hosts.agents.getSnapshot().map(({ hostId, stale }) => [hostId, stale])).toEqual(
    servers.map(({ id }) => [id, false]),
  );

  await hosts.close();
  await clock.settle();
  expect(servers.filter(({ server }) => server.connectionCount > 0)).toEqual([]);
  expect([clock.pendingTimers, hosts.sessions.getSnapshot(), problems]).toEqual([0, [], []]);
});
