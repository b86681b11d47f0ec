import { AUTOMATIONS_URI, ROOT_URI } from "@ahp/client";
import { expect, test } from "vitest";
import {
  C,
  chatState,
  delta,
  failure,
  retitle,
  S,
  sessionState,
  streamingChat,
  T,
  take,
  terminalState,
  textOf,
  titleOf,
} from "../support/samples.js";
import { greetedHost } from "../support/scripted.js";

test("two holders share one subscribe and one unsubscribe, and releasing twice is harmless", async () => {
  const rig = await greetedHost();
  const first = rig.host.channel("chat", C);
  const second = await rig.hold("chat", C, chatState());
  first.release();
  first.release();
  await rig.clock.settle();
  expect([first.getSnapshot().status, second.getSnapshot().status]).toEqual(["ended", "live"]);
  expect(rig.host.subscriptions).toEqual([ROOT_URI, C]);
  second.release();
  await rig.clock.settle();
  expect(rig.socket.methods).toEqual(["initialize", "subscribe", "unsubscribe"]);
});

test("of the actions that precede a snapshot, only those after it are applied", async () => {
  const { host, socket, clock } = await greetedHost();
  const chat = host.channel("chat", C);
  await clock.settle();
  socket.action(C, 5, delta("a"));
  socket.action(C, 6, delta("b"));
  await socket.snapshot(C, streamingChat("a"), 5);
  expect(textOf(chat)).toBe("ab");
});

test("the reply to an earlier lease is ignored, even if it comes last", async () => {
  const rig = await greetedHost();
  rig.host.channel("session", S).release();
  const session = await rig.hold("session", S, sessionState({ title: "second" }), 2);
  const { id } = rig.socket.sent("subscribe")[0];
  await rig.socket.send({ id, result: { snapshot: { resource: S, state: sessionState(), fromSeq: 1 } } });
  expect([titleOf(session), rig.problems]).toEqual(["second", []]);
});

test("a subscribe waits for its channel's creation", async () => {
  const { host, socket, clock } = await greetedHost();
  host.request("createSession", { channel: S });
  host.channel("session", S);
  await clock.advance(1000);
  expect(socket.sent("subscribe")).toEqual([]);
  await socket.reply("createSession", null);
  expect(socket.sent("subscribe")).toHaveLength(1);
});

test("a refused subscribe fails its waiters and readers, and the next lease asks again", async () => {
  const rig = await greetedHost();
  const chat = rig.host.channel("chat", C);
  const [ready, events] = [chat.ready(), chat.events()];
  await rig.clock.settle();
  await rig.socket.refuse("subscribe", -32001);
  expect(await ready).toMatchObject(failure("NotFound"));
  await expect(events.next()).rejects.toMatchObject({ code: "NotFound" });
  const again = await rig.hold("chat", C, chatState());
  chat.release();
  await rig.clock.settle();
  expect([again.getSnapshot().status, rig.socket.methods]).toEqual(["live", ["initialize", "subscribe", "subscribe"]]);
});

test.each([
  [
    "session",
    sessionState({ annotations: { resource: "a", annotationCount: 0, entryCount: 0 } }),
    retitle("x"),
    { title: "x" },
  ],
  ["chat", chatState(), { type: "chat/activityChanged", activity: "x" }, { activity: "x" }],
  ["terminal", terminalState(), { type: "terminal/titleChanged", title: "x" }, { title: "x" }],
  [
    "changeset",
    { status: "computing", files: [] },
    { type: "changeset/statusChanged", status: "ready" },
    { status: "ready" },
  ],
  [
    "annotations",
    { annotations: [] },
    { type: "annotations/set", annotation: { id: "a" } },
    { annotations: [{ id: "a" }] },
  ],
  [
    "resourceWatch",
    { root: "file:///" },
    { type: "resourceWatch/changed", changes: { items: [] } },
    { root: "file:///" },
  ],
  [
    "automation",
    { entries: [] },
    { type: "automation/set", automation: { resource: "a" } },
    { entries: [{ resource: "a" }] },
  ],
  ["automationRun", { sessions: [] }, { type: "automationRun/sessionSet", session: S }, { sessions: [S] }],
  ["canvas", { canvasId: "a" }, { type: "canvas/stateChanged", canvas: { canvasId: "b" } }, { canvasId: "b" }],
])("a %s gets its own reducer, whatever its URI looks like", async (kind, state, action, expected) => {
  const rig = await greetedHost();
  const uri = "CopilotCLI:/x/../%7e";
  const channel = await rig.hold(kind, uri, state);
  await rig.socket.action(uri, 1, action);
  expect(channel.getSnapshot()).toMatchObject({ status: "live", state: expected });
  expect(rig.socket.last("subscribe").params.channel).toBe(uri);
});

test("VS Code's URIs are sent back byte for byte", async () => {
  const rig = await greetedHost();
  const [sessionUri, chatUri] = ["copilotcli:/x", "ahp-chat://default/QUJD"];
  const session = await rig.hold(
    "session",
    sessionUri,
    sessionState({ defaultChat: chatUri, chats: [{ resource: chatUri }] }),
  );
  const chat = await rig.hold("chat", session.getSnapshot().state.defaultChat, streamingChat());
  await rig.socket.action(chatUri, 1, delta("hi"));
  await rig.drop();
  expect([textOf(chat), rig.socket.last("reconnect").params.subscriptions]).toEqual([
    "hi",
    [ROOT_URI, sessionUri, chatUri],
  ]);
});

test("a channel held as the wrong kind, or as no kind, says so", async () => {
  const rig = await greetedHost();
  await rig.hold("session", S, sessionState());
  expect(await rig.host.channel("chat", S).ready()).toMatchObject(failure("Conflict"));
  expect(await rig.host.channel("chats", C).ready()).toMatchObject(failure("ValidationFailed"));
  expect(await rig.host.channel("chat", undefined).ready()).toMatchObject(failure("ValidationFailed"));
  expect(await (await rig.hold("chat", T, terminalState())).ready()).toMatchObject(failure("ProtocolViolation"));
});

test("an automation catalogue whose list is called automations is read as entries", async () => {
  const rig = await greetedHost();
  const automations = await rig.hold("automation", AUTOMATIONS_URI, { automations: [{ resource: "a" }] });
  expect(automations.getSnapshot().state).toEqual({ entries: [{ resource: "a" }] });
});

test("a stateless channel delivers its notifications", async () => {
  const { host, socket, clock } = await greetedHost();
  const logs = host.channel("otlp", "ahp-otlp://logs/info");
  const events = logs.events();
  await clock.settle();
  await socket.reply("subscribe", {});
  await socket.send({ method: "otlp/exportLogs", params: { channel: logs.uri, payload: { n: 1 } } });
  expect(await take(events, 1)).toMatchObject([{ method: "otlp/exportLogs", params: { payload: { n: 1 } } }]);
});

test("listeners are told once a tick, and a snapshot keeps its identity until something changes", async () => {
  const rig = await greetedHost();
  const { getSnapshot, subscribe } = await rig.hold("chat", C, streamingChat());
  let told = 0;
  subscribe(() => told++);
  await Promise.all([1, 2, 3].map((seq) => rig.socket.action(C, seq, delta("x"))));
  const snapshot = getSnapshot();
  await rig.socket.action(C, 4, { type: "chat/fromTheFuture" });
  expect([told, getSnapshot() === snapshot, rig.host.serverSeq]).toEqual([1, true, 4]);
});

test("refresh replaces the state while the channel stays live, and repeats no event", async () => {
  const rig = await greetedHost();
  const chat = await rig.hold("chat", C, streamingChat());
  const events = chat.events();
  const refreshed = chat.refresh();
  await rig.socket.action(C, 1, delta("a"));
  await rig.socket.action(C, 2, delta("b"));
  expect(chat.getSnapshot().status).toBe("live");
  await rig.socket.snapshot(C, streamingChat("A"), 1);
  expect(await refreshed).toEqual({ ok: true, value: streamingChat("Ab") });
  expect((await take(events, 4)).map((event) => event.envelope?.serverSeq ?? event.type)).toEqual([
    "snapshot",
    1,
    "snapshot",
    2,
  ]);
});

test("output with no data never enters state, and the terminal loads again", async () => {
  const rig = await greetedHost();
  const terminal = await rig.hold("terminal", T, terminalState());
  await rig.socket.action(T, 1, { type: "terminal/data" });
  await rig.socket.action(T, 2, { type: "terminal/data", data: "after the gap" });
  expect(terminal.getSnapshot()).toMatchObject({
    status: "stale",
    state: { content: [] },
    problem: { code: "ProtocolViolation" },
  });
  await rig.socket.snapshot(T, terminalState(), 2);
  expect([terminal.getSnapshot().status, rig.status, rig.problems.length]).toEqual(["live", "connected", 1]);
});

test("a turn whose start is no date still ends", async () => {
  const rig = await greetedHost();
  const state = streamingChat();
  const chat = await rig.hold("chat", C, { ...state, activeTurn: { ...state.activeTurn, startedAt: "soon" } });
  await rig.socket.action(C, 1, { type: "chat/turnComplete", turnId: "t1", duration: 1 });
  expect(chat.getSnapshot()).toMatchObject({ status: "live", state: { turns: [{ state: "complete" }] } });
});

test("an unreadable frame marks the channel that it names, or all if it names none", async () => {
  const rig = await greetedHost();
  const held = [await rig.hold("chat", C, chatState()), await rig.hold("session", S, sessionState())];
  const statuses = () => held.map((channel) => channel.getSnapshot().status);
  await rig.socket.send({ method: "action", params: { channel: C } });
  expect(statuses()).toEqual(["stale", "live"]);
  await rig.socket.snapshot(C, chatState());
  rig.socket.end.send("{bad");
  await rig.clock.settle();
  expect(statuses()).toEqual(["stale", "stale"]);
});

test("a snapshot that may be older than an unreadable frame does not clear the mark, and resyncs back off", async () => {
  const rig = await greetedHost();
  const chat = await rig.hold("chat", C, chatState());
  const times = [];
  await rig.socket.send({ method: "action", params: { channel: C } });
  for (let round = 0; round < 3; round++) {
    const before = rig.socket.sent("subscribe").length;
    const start = rig.clock.now();
    await rig.socket.send({ method: "action", params: { channel: C } });
    await rig.socket.snapshot(C, chatState());
    expect(chat.getSnapshot().status).toBe("stale");
    for (let step = 0; step < 20 && rig.socket.sent("subscribe").length === before; step++)
      await rig.clock.advance(250);
    times.push(rig.clock.now() - start);
  }
  expect(times).toEqual([500, 1000, 2000]);
});

test("a terminal's state keeps the newest output, while its events are whole", async () => {
  const rig = await greetedHost({ terminalScrollback: 5 });
  const terminal = await rig.hold(
    "terminal",
    T,
    terminalState({ content: [{ type: "unclassified", value: "0123456789" }] }),
  );
  expect(terminal.getSnapshot().state.content).toEqual([{ type: "unclassified", value: "56789" }]);
  const events = terminal.events();
  rig.socket.action(T, 1, { type: "terminal/commandExecuted", commandId: "c", commandLine: "ls", timestamp: 0 });
  await rig.socket.action(T, 2, { type: "terminal/data", data: "abcdefg" });
  expect(terminal.getSnapshot().state.content).toMatchObject([{ commandLine: "ls", output: "cdefg" }]);
  expect((await take(events, 3))[2].envelope.action.data).toBe("abcdefg");
});

test("a snapshot of another channel is never taken for the one that was asked for", async () => {
  const { host, socket, clock } = await greetedHost();
  const session = host.channel("session", S);
  await clock.settle();
  await socket.reply("subscribe", { snapshot: { resource: `${S}2`, state: sessionState(), fromSeq: 0 } });
  expect(await session.ready()).toMatchObject(failure("ProtocolViolation"));
});

test("an action that comes out of order has its channel loaded again, and takes the cursor back", async () => {
  const rig = await greetedHost();
  const chat = await rig.hold("chat", C, streamingChat());
  await Promise.all([rig.socket.action(C, 1e9, delta("a")), rig.socket.action(C, 1e9, delta("a"))]);
  expect([chat.getSnapshot().status, textOf(chat)]).toEqual(["live", "a"]);
  await rig.socket.action(C, 2, delta("b"));
  expect([chat.getSnapshot().status, rig.host.serverSeq]).toEqual(["stale", 2]);
  await rig.socket.snapshot(C, streamingChat("ab"), 2);
  await rig.socket.action(C, 3, delta("c"));
  expect([chat.getSnapshot().status, textOf(chat)]).toEqual(["live", "abc"]);
  expect(rig.problems).toMatchObject([{ code: "ProtocolViolation", detail: expect.stringContaining("out of order") }]);
});

test("a serverSeq too large for a number is unreadable, and never becomes the cursor", async () => {
  const rig = await greetedHost();
  const chat = await rig.hold("chat", C, streamingChat());
  rig.socket.end.send(`{"method":"action","params":{"channel":"${C}","serverSeq":1e999,"action":{"type":"x"}}}`);
  await rig.clock.settle();
  expect([chat.getSnapshot().status, rig.host.serverSeq]).toEqual(["stale", 0]);
});

test("an action with a null id is applied, not answered", async () => {
  const rig = await greetedHost();
  const chat = await rig.hold("chat", C, streamingChat());
  await rig.socket.send({ id: null, method: "action", params: { channel: C, serverSeq: 1, action: delta("a") } });
  expect([textOf(chat), rig.socket.methods]).toEqual(["a", ["initialize", "subscribe"]]);
});
