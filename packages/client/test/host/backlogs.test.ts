import { eventStream } from "@ahp/client";
import { expect, test } from "vitest";
import { C, delta, failure, S, sessionState, streamingChat, take } from "../support/samples.js";
import { greetedHost, scriptedClient } from "../support/scripted.js";

const FIFTY_MB = "x".repeat(50_000_000);

test("an iterator that falls too many bytes behind fails, and harms neither the state nor other readers", async () => {
  const rig = await greetedHost({ eventCapacityBytes: 50_000 });
  const chat = await rig.hold("chat", C, streamingChat());
  const [stalled, roomy] = [chat.events(), chat.events({ capacityBytes: 1e6 })];
  for (let seq = 1; seq <= 10; seq++) await rig.socket.action(C, seq, delta("x".repeat(10_000)));
  await expect(stalled.next()).rejects.toMatchObject({ problem: { code: "LimitExceeded", remedy: /capacityBytes/ } });
  expect((await take(roomy, 11)).at(-1).envelope.serverSeq).toBe(10);
  expect(chat.getSnapshot().status).toBe("live");
});

test("an object that many events share is counted once, even if it refers to itself", async () => {
  const shared = { text: "x".repeat(10_000) };
  shared.self = shared;
  const stream = eventStream(
    (sink) => {
      for (let index = 0; index < 100; index++) sink.push({ index, shared });
      return () => {};
    },
    { capacityBytes: 50_000 },
  );
  expect((await take(stream, 100)).at(-1).index).toBe(99);
});

test("actions that flood in ahead of a snapshot are let go, and the channel is loaded again", async () => {
  const rig = await greetedHost();
  const chat = rig.host.channel("chat", C);
  await rig.clock.settle();
  for (const seq of [1, 2, 3]) await rig.socket.action(C, seq, delta(FIFTY_MB));
  await rig.socket.snapshot(C, streamingChat());
  expect(chat.getSnapshot()).toMatchObject({ status: "stale", problem: { code: "LimitExceeded" } });
  expect(rig.socket.sent("subscribe")).toHaveLength(2);
});

test("frames that flood in ahead of a handshake's reply are let go, and every channel is loaded again", async () => {
  const rig = await greetedHost();
  const session = await rig.hold("session", S, sessionState());
  await rig.drop();
  for (const seq of [1, 2, 3]) await rig.socket.action(C, seq, delta(FIFTY_MB));
  await rig.socket.replay();
  await rig.clock.advance(4_000);
  expect(session.getSnapshot()).toMatchObject({ status: "stale", problem: { code: "LimitExceeded" } });
});

test("a flood ahead of a raw subscription's snapshot fails its reader", async () => {
  const { client, socket, clock } = scriptedClient();
  const events = client.attachSubscription(C);
  await clock.settle();
  for (const seq of [1, 2, 3]) await socket.action(C, seq, delta(FIFTY_MB));
  await expect(events.next()).rejects.toMatchObject({ code: "LimitExceeded" });
});

test("a session list whose pages never end is refused", async () => {
  const rig = await greetedHost();
  rig.host.sessions.getSnapshot();
  await rig.clock.settle();
  for (const page of ["1", "2", "3"]) {
    await rig.socket.reply("listSessions", { items: [{ resource: page, title: FIFTY_MB }], nextCursor: page });
  }
  expect(rig.host.sessions.getSnapshot()).toMatchObject({ status: "stale", problem: { code: "LimitExceeded" } });
});

test("the host's requests do not pile up behind a handler that never answers", async () => {
  const rig = await greetedHost();
  rig.host.onRequest("resourceWrite", () => new Promise(() => {}));
  for (const id of [1, 2, 3]) await rig.socket.send({ id, method: "resourceWrite", params: { data: FIFTY_MB } });
  expect(rig.socket.frames.slice(1)).toMatchObject([{ id: 3, error: { code: -32603 } }]);
});

test("an action that a function will choose counts toward the unsent bytes", async () => {
  const rig = await greetedHost({ maxUnsentBytes: 1_000 });
  const session = await rig.hold("session", S, sessionState());
  await rig.socket.cut();
  const outcome = session.dispatch(() => ({ type: "session/titleChanged", title: "x".repeat(2_000) }));
  expect(await outcome).toMatchObject(failure("LimitExceeded", { sent: false }));
});
