import { ROOT_URI } from "@ahp/client";
import { describe, expect, test } from "vitest";
import { HABITS, onTestHost } from "../support/real.js";
import { greetedHost } from "../support/scripted.js";

const summary = (resource, day = 1) => ({ resource, title: resource, modifiedAt: `2026-01-0${day}T00:00:00Z` });
const titles = (host) => host.sessions.getSnapshot().state.map(({ title }) => title);
const tell = (socket, method, params) =>
  socket.send({ method: `root/${method}`, params: { channel: ROOT_URI, ...params } });

async function listing() {
  const rig = await greetedHost();
  expect(rig.host.sessions.getSnapshot()).toEqual({ status: "loading" });
  await rig.clock.settle();
  return rig;
}

describe.each(HABITS)("on a host with %s habits", (habits) => {
  test("nothing is listed until first use; then all pages are, and again after a reconnect", async () => {
    const { host, testHost, clock, count, uris } = await onTestHost({ habits, pageSize: 2 });
    for (let index = 0; index < 4; index++) testHost.addSession();
    await clock.settle();
    expect(count("listSessions")).toBe(0);
    host.sessions.subscribe(() => {});
    await clock.settle();
    expect(titles(host)).toHaveLength(5);
    testHost.dropConnections();
    testHost.disposeSession(uris.session);
    await clock.settle();
    expect(host.sessions.getSnapshot().status).toBe("stale");
    await clock.advance(250);
    expect([host.sessions.getSnapshot().status, titles(host).length]).toEqual(["live", 4]);
  });
});

test("notifications that come during a listing are applied over it, and the latest change is first", async () => {
  const { host, socket } = await listing();
  tell(socket, "sessionAdded", { summary: summary("new", 2) });
  tell(socket, "sessionRemoved", { session: "gone" });
  tell(socket, "sessionSummaryChanged", { session: "a", changes: { title: "renamed" } });
  await socket.reply("listSessions", { items: [summary("a"), summary("gone")] });
  expect(titles(host)).toEqual(["new", "renamed"]);
  expect(host.sessions.getSnapshot()).toBe(host.sessions.getSnapshot());
  tell(socket, "sessionSummaryChanged", { session: "unknown", changes: { title: "?" } });
  await tell(socket, "sessionSummaryChanged", { session: "a", changes: { modifiedAt: "2026-01-03T00:00:00Z" } });
  expect(titles(host)).toEqual(["renamed", "new"]);
});

test("a session that moves between pages during a listing is not lost", async () => {
  const { host, socket } = await listing();
  await socket.reply("listSessions", { items: [summary("a")], nextCursor: "2" });
  tell(socket, "sessionSummaryChanged", { session: "b", changes: {} });
  await socket.reply("listSessions", { items: [summary("a")] });
  expect(host.sessions.getSnapshot().status).toBe("stale");
  await socket.reply("listSessions", { items: [summary("b", 2), summary("a")] });
  expect([host.sessions.getSnapshot().status, titles(host)]).toEqual(["live", ["b", "a"]]);
});

test("a failed or endless listing says so, and is tried again with backoff", async () => {
  const { host, socket, clock } = await listing();
  await socket.refuse("listSessions", -32603);
  expect(host.sessions.getSnapshot()).toMatchObject({ status: "stale", state: [], problem: { code: "HostError" } });
  await socket.reply("listSessions", { items: [], nextCursor: "again" });
  await socket.reply("listSessions", { items: [], nextCursor: "again" });
  expect([host.sessions.getSnapshot().problem.code, socket.sent("listSessions").length]).toEqual([
    "ProtocolViolation",
    3,
  ]);
  await clock.advance(500);
  await socket.reply("listSessions", { items: [] });
  expect(host.sessions.getSnapshot().status).toBe("live");
});

test("an unreadable notification has the sessions listed again", async () => {
  const { host, socket } = await listing();
  await socket.reply("listSessions", { items: [] });
  await tell(socket, "sessionAdded", {});
  expect([host.sessions.getSnapshot().status, socket.sent("listSessions").length]).toEqual(["stale", 2]);
});
