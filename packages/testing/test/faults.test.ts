import { RpcError } from "@ahp/testing";
import { expect, test } from "vitest";
import { startChat, startHost } from "./raw-client.js";

const rename = (title) => ({ type: "session/titleChanged", title });

test("a drop loses what was in flight, and can single out one client", async () => {
  const { host, clock, client, session, join } = await startChat();
  const other = await join("two", [session]);
  host.emit(session, rename("Lost"));
  host.dropConnections("one");
  await clock.settle();
  expect([client.actions(session).length, other.actions(session).length, host.connectionCount]).toEqual([0, 1, 1]);
  expect(client.closed.error.code).toBe("RuntimeHostUnavailable");
});

test("a mute holds frames both ways, and loses none", async () => {
  const { host, clock, client, session } = await startChat();
  host.mute();
  host.emit(session, rename("Host"));
  await client.dispatch(session, rename("Client"));
  expect([client.actions(session), client.closed, host.stateOf(session).title]).toEqual([[], undefined, "Host"]);
  host.unmute();
  await clock.settle();
  expect(client.actions(session)).toEqual([rename("Host"), rename("Client")]);
});

test("a delay keeps the order of frames, even when it is lifted", async () => {
  const { host, clock, client, session } = await startChat();
  host.delay(100);
  host.emit(session, rename("Slow"));
  host.delay(0);
  host.emit(session, rename("Fast"));
  await clock.advance(99);
  expect(client.actions(session)).toEqual([]);
  await clock.advance(1);
  expect(client.actions(session)).toEqual([rename("Slow"), rename("Fast")]);
});

test("an offline host refuses connections until it is back", async () => {
  const { host, open, join } = startHost();
  host.goOffline();
  await expect(open()).rejects.toMatchObject({ code: "RuntimeHostUnavailable" });
  host.goOnline();
  expect(await (await join()).result("ping")).toBeNull();
});

test("closing leaves no timer and no connection", async () => {
  const { host, clock, client, session, chat, join, open } = await startChat({ chunkDelayMs: 10 });
  await client.dispatch(session, { type: "session/activeClientSet", activeClient: { clientId: "one", tools: [] } });
  await client.prompt(chat, "Hi");
  await join("two", [session]);
  host.dropConnections("one");
  host.delay(5);
  host.emit(session, rename("Late"));
  expect(clock.pendingTimers).toBe(3);
  await host.close();
  expect([clock.pendingTimers, host.connectionCount]).toEqual([0, 0]);
  await expect(open()).rejects.toThrow("closed");
});

test("a frame observer sees both directions, and can cut before a frame is handled", async () => {
  const { host, client, session } = await startChat({}, { title: "Old" });
  const seen = [];
  host.onFrame(({ connection, from, message }) => {
    seen.push(`${connection} ${from} ${message.method ?? "reply"}`);
    if (message.method === "dispatchAction") host.dropConnections();
  });
  await client.call("ping");
  await client.dispatch(session, rename("New"));
  expect(seen).toEqual(["1 client ping", "1 host reply", "1 client dispatchAction"]);
  expect(host.stateOf(session).title).toBe("Old");
});

test("a handler can add a method, fail a built-in one, or hold its reply", async () => {
  const { host, clock, client } = await startChat();
  host.handle("x-whoami", (_params, { clientId }) => clientId);
  expect(await client.result("x-whoami")).toBe("one");
  const remove = host.handle("listSessions", () => {
    throw new RpcError(-32009, "No.", { why: "test" });
  });
  expect((await client.call("listSessions")).error).toEqual({ code: -32009, message: "No.", data: { why: "test" } });
  remove();
  host.handle("listSessions", (_params, { next }) => new Promise((resolve) => clock.setTimer(50, resolve)).then(next));
  expect(await client.call("listSessions")).toBeUndefined();
  await clock.advance(50);
  expect(client.messages.at(-1).result.items).toHaveLength(1);
});

test("a request to a client settles by its result, its error or its leaving", async () => {
  const { host, client } = await startChat();
  const outcomes = Promise.allSettled([1, 2, 3].map(() => host.request("resourceRead", { uri: "file:///a" })));
  await client.send({ id: 1, result: { data: "x" } });
  await client.send({ id: 2, error: { code: -32008, message: "None." } });
  await client.transport.close();
  expect(client.notifications("resourceRead")[0]).toEqual({ channel: "ahp-root://", uri: "file:///a" });
  expect(await outcomes).toMatchObject([
    { value: { data: "x" } },
    { reason: { code: -32008 } },
    { reason: { code: "RuntimeHostUnavailable" } },
  ]);
  await expect(host.request("ping", {}, "nobody")).rejects.toThrow('"nobody"');
});
