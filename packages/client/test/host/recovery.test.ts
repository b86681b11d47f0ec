import { ROOT_URI } from "@ahp/client";
import { expect, test } from "vitest";
import {
  C,
  chatState,
  delta,
  failure,
  mine,
  retitle,
  S,
  sessionState,
  streamingChat,
  take,
  textOf,
  titleOf,
} from "../support/samples.js";
import { greetedHost, scriptedHost } from "../support/scripted.js";

const LOGS = "ahp-otlp://logs/info";
const at = (serverSeq, action, channel = C) => ({ channel, serverSeq, action });

async function streaming(options) {
  const rig = await greetedHost(options);
  return Object.assign(rig, { chat: await rig.hold("chat", C, streamingChat()) });
}

test("a replay and the live actions behind it each arrive once, in order", async () => {
  const rig = await streaming();
  const seen = [];
  rig.chat.onEvent((event) => seen.push(event.envelope.action.content));
  await rig.socket.action(C, 10, delta("a"));
  await rig.drop();
  expect(rig.chat.getSnapshot()).toMatchObject({ status: "stale", problem: { code: "RuntimeHostUnavailable" } });
  expect(rig.socket.last("reconnect").params).toMatchObject({ lastSeenServerSeq: 10, subscriptions: [ROOT_URI, C] });
  rig.socket.replay([at(11, delta("b")), at(12, delta("c"))]);
  await rig.socket.action(C, 13, delta("d"));
  expect([seen.join(""), textOf(rig.chat), rig.chat.getSnapshot().status]).toEqual(["abcd", "abcd", "live"]);
  expect(rig.socket.methods).toEqual(["reconnect"]);
});

test("a live action that overtakes the replay is applied after it, and moves no cursor if the reply is cut", async () => {
  const rig = await streaming();
  await rig.drop();
  await rig.socket.action(C, 12, delta("c"));
  await rig.drop();
  expect(rig.socket.last("reconnect").params.lastSeenServerSeq).toBe(0);
  rig.socket.action(C, 13, delta("d"));
  await rig.socket.replay([at(11, delta("b")), at(12, delta("c"))]);
  expect(textOf(rig.chat)).toBe("bcd");
});

test("snapshots replace every state before the host is connected, and a stateless channel stays held", async () => {
  const rig = await streaming();
  const session = await rig.hold("session", S, sessionState());
  const logs = rig.host.channel("otlp", LOGS);
  await rig.clock.settle();
  await rig.socket.reply("subscribe", {}, LOGS);
  await rig.drop();
  const whenConnected = [];
  rig.host.state.subscribe(() => {
    if (rig.status === "connected")
      whenConnected.push(rig.host.root.getSnapshot().state.activeSessions, titleOf(session), textOf(rig.chat));
  });
  const states = {
    [ROOT_URI]: { agents: [], activeSessions: 7 },
    [S]: sessionState({ title: "new" }),
    [C]: streamingChat("all"),
  };
  const snapshots = Object.entries(states).map(([resource, state]) => ({ resource, state, fromSeq: 50 }));
  await rig.socket.reply("reconnect", { type: "snapshot", snapshots });
  expect(rig.socket.sent("subscribe")).toMatchObject([{ params: { channel: LOGS } }]);
  await rig.socket.reply("subscribe", {});
  expect(whenConnected).toEqual([7, "new", "all"]);
  expect(logs.getSnapshot().status).toBe("live");
  await rig.drop();
  expect(rig.socket.last("reconnect").params.lastSeenServerSeq).toBe(50);
});

test("a channel that a snapshot reply leaves out subscribes to learn its fate", async () => {
  const rig = await streaming();
  await rig.drop();
  await rig.socket.reply("reconnect", {
    type: "snapshot",
    snapshots: [{ resource: ROOT_URI, state: { agents: [] }, fromSeq: 9 }],
  });
  await rig.socket.refuse("subscribe", -32001);
  expect(rig.chat.getSnapshot()).toMatchObject({ status: "ended", problem: { code: "NotFound" } });
  expect(rig.status).toBe("connected");
});

test("a channel that a replay calls missing ends", async () => {
  const rig = await streaming();
  await rig.drop();
  await rig.socket.replay([], [C]);
  expect(rig.chat.getSnapshot()).toMatchObject({
    status: "ended",
    state: streamingChat(),
    problem: { code: "NotFound" },
  });
});

test("nothing precedes a handshake, a sent dispatch is never sent again, and unsent calls go once", async () => {
  const rig = await greetedHost();
  const session = await rig.hold("session", S, sessionState());
  const first = session.dispatch(retitle("one"));
  await rig.clock.settle();
  await rig.socket.cut();
  const second = session.dispatch(retitle("two"));
  const listed = rig.host.request("listSessions", {});
  await rig.clock.advance(250);
  await rig.drop();
  expect(rig.sockets.slice(1).map((socket) => socket.methods)).toEqual([["reconnect"], ["reconnect"]]);
  await rig.socket.replay([{ ...at(1, retitle("one"), S), ...mine(1) }]);
  expect(await first).toEqual({ ok: true, value: undefined });
  expect(rig.socket.methods).toEqual(["reconnect", "dispatchAction", "listSessions"]);
  expect(rig.socket.last("dispatchAction").params).toMatchObject({ clientSeq: 2, action: { title: "two" } });
  rig.socket.action(S, 2, retitle("two"), mine(2));
  await rig.socket.reply("listSessions", { items: [] });
  expect([(await second).ok, (await listed).ok]).toEqual([true, true]);
});

test("after a restart come tokens, sessions, chats and pending actions, and the cursor starts again", async () => {
  const root = { agents: [{ provider: "p", protectedResources: [{ resource: "https://r" }] }] };
  const rig = await streaming({ auth: () => "token" });
  const session = await rig.hold("session", S, sessionState());
  await rig.socket.action(C, 900, delta("a"));
  await rig.drop();
  session.dispatch(retitle("offline"));
  await rig.socket.refuse("reconnect", -32008);
  await rig.socket.greet(0, root);
  await rig.socket.reply("authenticate", {});
  await rig.socket.snapshot(S, sessionState());
  await rig.socket.snapshot(C, streamingChat("x"));
  expect(rig.socket.frames.slice(2).map(({ method, params }) => [method, params.channel])).toEqual([
    ["authenticate", ROOT_URI],
    ["subscribe", S],
    ["subscribe", C],
    ["dispatchAction", S],
  ]);
  await rig.socket.action(C, 1, delta("y"));
  expect([textOf(rig.chat), rig.host.serverSeq]).toEqual(["xy", 1]);
});

test("a cut in the handshake after a refused reconnect never turns into an empty replay", async () => {
  const rig = await streaming();
  await rig.drop();
  await rig.socket.refuse("reconnect", -32008);
  await rig.drop();
  expect(rig.socket.methods).toEqual(["initialize"]);
  await rig.socket.greet();
  await rig.drop();
  await rig.socket.replay([at(1, delta("stray"))]);
  expect([rig.chat.getSnapshot().status, textOf(rig.chat)]).toEqual(["stale", ""]);
  await rig.socket.snapshot(C, streamingChat("fresh"), 1);
  expect([rig.chat.getSnapshot().status, textOf(rig.chat)]).toEqual(["live", "fresh"]);
});

test("a malformed reconnect reply is not trusted: the next socket starts over", async () => {
  const rig = await streaming();
  await rig.drop();
  await rig.socket.replay([{ channel: C }]);
  await rig.clock.advance(1000);
  expect(rig.socket.methods).toEqual(["initialize"]);
});

test("a reconnect whose reply never gets through gives way to separate subscriptions", async () => {
  const rig = await streaming();
  for (let cuts = 0; cuts < 4; cuts++) await rig.drop();
  expect(rig.sockets.slice(1).map((socket) => socket.methods[0])).toEqual([
    "reconnect",
    "reconnect",
    "reconnect",
    "initialize",
  ]);
});

test("one replay of 100,000 actions is applied and delivered whole", async () => {
  const rig = await streaming();
  const events = rig.chat.events();
  await rig.drop();
  await rig.socket.replay(Array.from({ length: 100_000 }, (_, index) => at(index + 1, delta("x"))));
  expect(textOf(rig.chat)).toHaveLength(100_000);
  expect((await take(events, 100_001)).at(-1).envelope.serverSeq).toBe(100_000);
});

test("a paused reader gets everything across a reconnect, or is told that it fell behind", async () => {
  const rig = await streaming();
  const [roomy, cramped] = [rig.chat.events(), rig.chat.events({ capacity: 100 })];
  for (let seq = 1; seq <= 10_000; seq++) {
    if (seq === 5000) {
      await rig.clock.settle();
      await rig.drop();
      await rig.socket.replay();
    }
    rig.socket.end.send(JSON.stringify({ method: "action", params: at(seq, delta("x")) }));
  }
  await rig.clock.settle();
  expect(textOf(rig.chat)).toHaveLength(10_000);
  expect((await take(roomy, 10_001)).slice(1).every((event, index) => event.envelope.serverSeq === index + 1)).toBe(
    true,
  );
  await expect(cramped.next()).rejects.toMatchObject({ code: "LimitExceeded" });
});

test("actions that a snapshot already holds are not applied again from a replay", async () => {
  const rig = await greetedHost();
  const chat = await rig.hold("chat", C, streamingChat("ab"), 6);
  await rig.drop();
  await rig.socket.replay([at(5, delta("a")), at(6, delta("b")), at(7, delta("c"))]);
  expect(textOf(chat)).toBe("abc");
});

test("a channel that was loading at the cut is subscribed again after a replay", async () => {
  const rig = await greetedHost();
  const chat = rig.host.channel("chat", C);
  const ready = chat.ready();
  await rig.clock.settle();
  await rig.drop();
  await rig.socket.replay();
  await rig.socket.snapshot(C, chatState());
  expect(await ready).toEqual({ ok: true, value: chatState() });
});

test("after a long outage a chat takes a new snapshot, since the host may have rebuilt it", async () => {
  const rig = await streaming();
  const session = await rig.hold("session", S, sessionState());
  await rig.socket.cut();
  rig.clock.jump(600_000);
  await rig.clock.advance(250);
  await rig.socket.replay();
  expect(rig.chat.getSnapshot().status).toBe("stale");
  await rig.socket.snapshot(C, streamingChat("", "rebuilt"));
  expect(rig.chat.getSnapshot()).toMatchObject({ status: "live", state: { activeTurn: { id: "rebuilt" } } });
  expect([rig.socket.sent("subscribe").length, session.getSnapshot().status]).toEqual([1, "live"]);
});

test("a channel with batched delivery takes a snapshot, with its options, in place of the replay", async () => {
  const rig = await greetedHost();
  const options = { delivery: { maxLatencyMs: 50 }, view: { turns: 5 } };
  const chat = rig.host.channel("chat", C, options);
  await rig.clock.settle();
  await rig.socket.snapshot(C, streamingChat("ab"));
  await rig.drop();
  await rig.socket.replay([at(1, delta("b"))]);
  expect(textOf(chat)).toBe("ab");
  expect(rig.socket.last("subscribe").params).toEqual({ channel: C, ...options });
});

test("a replay in which a held session is born again has it and its chats loaded anew", async () => {
  const rig = await streaming();
  const session = await rig.hold("session", S, sessionState({ chats: [{ resource: C }] }));
  await rig.drop();
  await rig.socket.replay([at(1, { type: "session/serverToolsChanged", tools: [] }, S)]);
  await rig.socket.snapshot(S, sessionState({ title: "reborn", chats: [{ resource: C }] }), 1);
  await rig.socket.snapshot(C, chatState(), 1);
  expect([titleOf(session), rig.chat.getSnapshot()]).toEqual(["reborn", { status: "live", state: chatState() }]);
});

test("a channel released during the handshake is unsubscribed after it", async () => {
  const rig = await streaming();
  await rig.drop();
  rig.chat.release();
  await rig.socket.replay();
  expect(rig.socket.methods).toEqual(["reconnect", "unsubscribe"]);
});

test("handlers for the host's requests stay in place across sockets", async () => {
  const rig = await greetedHost();
  rig.host.onRequest("resourceList", () => ({ entries: [] }));
  await rig.drop();
  await rig.socket.replay();
  await rig.socket.send({ id: 1, method: "resourceList", params: { uri: "file:///" } });
  expect(rig.socket.frames.at(-1)).toMatchObject({ id: 1, result: { entries: [] } });
});

test("no version in common names both lists and stops the retries, until the app asks", async () => {
  const rig = await scriptedHost();
  const ready = rig.host.ready();
  await rig.socket.refuse("initialize", -32005, { supportedVersions: ["^0.7.0"] });
  expect(await ready).toMatchObject(
    failure("ProviderOutdated", { detail: expect.stringMatching(/1\.1\.0,1\.0\.0,0\.10\.0,0\.9\.0.*\^0\.7\.0/) }),
  );
  await rig.clock.advance(600_000);
  expect([rig.status, rig.sockets.length]).toEqual(["failed", 1]);

  const unoffered = rig.host.reconnect();
  await rig.clock.settle();
  await rig.socket.reply("initialize", { protocolVersion: "2.0.0", serverSeq: 0, snapshots: [] });
  expect(await unoffered).toMatchObject(failure("ProviderOutdated"));

  const retried = rig.host.reconnect();
  await rig.clock.settle();
  await rig.socket.greet();
  expect(await retried).toMatchObject({ ok: true, value: { protocolVersion: "0.9.0" } });
});

test("a reconnect whose reply keeps timing out gives way to initialize", async () => {
  const rig = await streaming({ requestTimeoutMs: 1000, reconnect: { maxMs: 250 } });
  await rig.drop();
  await rig.clock.advance(3750);
  expect(rig.sockets.slice(1).flatMap((socket) => socket.methods)).toEqual([
    "reconnect",
    "reconnect",
    "reconnect",
    "initialize",
  ]);
});
