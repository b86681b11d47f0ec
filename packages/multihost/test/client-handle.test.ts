import { unwrap } from "@ahp/abstractions";
import { expect, test } from "vitest";
import { fleet, retitle, sentTo } from "./setup.js";

async function withHandle() {
  const setup = fleet();
  const server = await setup.add("a");
  const { session } = server.addSession({ title: "old" });
  return { ...setup, server, session, handle: unwrap(setup.hosts.clientFor("a")) };
}

test("a handle requests and dispatches on its connection, and holds no channel afterwards", async () => {
  const { handle, hosts, server, session } = await withHandle();
  expect(unwrap(await handle.request("listSessions", {})).items).toHaveLength(1);
  unwrap(await handle.dispatch("session", session, retitle("new")));
  expect([handle.check().ok, server.stateOf(session).title]).toEqual([true, "new"]);
  expect(hosts.host("a").subscriptions).not.toContain(session);
});

test.each(["reconnect", "removeHost"])("after %s a handle gives Conflict and sends nothing", async (method) => {
  const { handle, hosts, server, session, clock } = await withHandle();
  unwrap(await hosts[method]("a"));
  const sent = sentTo(server);
  const results = [
    handle.check(),
    await handle.request("listSessions", {}),
    await handle.notify("x/extension", {}),
    await handle.dispatch("session", session, retitle("new")),
  ];
  await clock.settle();
  for (const { problem } of results) expect(problem).toMatchObject({ code: "Conflict", sent: false });
  expect(sent).toEqual([]);
});

test("a dispatch that still waits for its channel does not cross to the next connection", async () => {
  const { handle, hosts, server, session, clock } = await withHandle();
  const outcome = handle.dispatch("session", session, retitle("new"));
  unwrap(await hosts.reconnect("a"));
  await clock.settle();
  expect(await outcome).toMatchObject({ problem: { code: "Conflict" } });
  expect(server.stateOf(session).title).toBe("old");
  expect(unwrap(hosts.clientFor("a")).generation).toBe(handle.generation + 1);
});

test("a host that is down has no handle", async () => {
  const { hosts, server, clock } = await withHandle();
  server.goOffline();
  await clock.settle();
  expect(hosts.clientFor("a")).toMatchObject({ problem: { code: "RuntimeHostUnavailable" } });
});
