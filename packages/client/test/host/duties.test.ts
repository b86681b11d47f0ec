import { createSession, JsonSerializer, openSession, ROOT_URI, unwrap } from "@ahp/client";
import { AjvSerializer } from "@ahp/serializer-ajv";
import { describe, expect, test } from "vitest";
import { onTestHost } from "../support/real.js";
import {
  C,
  chatState,
  message,
  mine,
  NOON,
  retitle,
  S,
  sessionState,
  streamingChat,
  T,
  terminalState,
} from "../support/samples.js";
import { greetedHost, scriptedHost } from "../support/scripted.js";

test("default options connect to a host that accepts only ^0.10.0", async () => {
  const { host } = await onTestHost({ habits: "vscode-1.141" });
  expect(await host.ready()).toMatchObject({ ok: true, value: { protocolVersion: "0.10.0" } });
});

test("the host's ping gets null, whatever the app does with other requests", async () => {
  const { host, socket } = await greetedHost();
  host.onOtherRequest(() => "other");
  await socket.send({ id: 7, method: "ping", params: {} });
  expect(socket.frames.at(-1)).toEqual({ jsonrpc: "2.0", id: 7, result: null });
});

test.each([
  ["JSON", JsonSerializer],
  ["Ajv", AjvSerializer],
])(
  "under %s, a request with no method's name gets -32600, and leaves ours of the same id alone",
  async (_, Serializer) => {
    const rig = await scriptedHost({ serializer: new Serializer() });
    await rig.socket.send({ id: 1, method: 5 });
    expect(rig.socket.frames.at(-1)).toMatchObject({ id: 1, error: { code: -32600 } });
    await rig.socket.greet();
    expect(rig.status).toBe("connected");
  },
);

test("what the app changes after a call has no effect on what is shown or sent", async () => {
  const rig = await greetedHost({ auth: () => "token" });
  const session = await rig.hold("session", S, sessionState({ config: { values: {} } }));
  await rig.drop();
  const action = { type: "session/configChanged", config: { tags: ["passed"] } };
  const params = { tags: ["passed"] };
  void session.dispatch(action);
  void rig.host.requestUntyped("x-tag", params);
  void rig.host.notify("x-note", params);
  action.config.tags[0] = params.tags[0] = "changed";
  expect(session.getSnapshot().state.config.values).toEqual({ tags: ["passed"] });
  await rig.socket.replay();
  await rig.socket.refuse("x-tag", -32007, { resources: [{ resource: "https://r" }] });
  await rig.socket.reply("authenticate", {});
  expect(JSON.stringify(rig.socket.frames).match(/passed|changed/g)).toEqual(Array(4).fill("passed"));
});

test("a serializer is never given an undefined member", async () => {
  const json = new JsonSerializer();
  const undefinedKeys = [];
  const note = (key, value) => {
    if (value === undefined) undefinedKeys.push(key);
    return value;
  };
  const encode = (frame) => json.encode(JSON.parse(JSON.stringify(frame, note)));
  const { host, sent } = await onTestHost({}, { serializer: { encode, decode: json.decode }, auth: () => "token" });
  host.sessions.getSnapshot();
  const session = unwrap(await createSession(host, { tools: { noop: { run: () => "" } } }));
  unwrap(await session.chat.send("Go").wait());
  await host.requestUntyped("ping");
  expect({ undefinedKeys, hasSent: sent.length > 5 }).toEqual({ undefinedKeys: [], hasSent: true });
});

test("a summary's changes do not alter its provider or its creation, and a null clears a field", async () => {
  const { host, socket, clock } = await greetedHost();
  const summary = { resource: S, provider: "p", createdAt: NOON, modifiedAt: NOON, title: "old" };
  host.sessions.getSnapshot();
  await clock.settle();
  await socket.reply("listSessions", { items: [{ ...summary, activity: "Thinking" }] });
  const changes = {
    title: "new",
    activity: null,
    provider: "other",
    createdAt: "2000-01-01T00:00:00Z",
    resource: "x:/y",
  };
  await socket.send({ method: "root/sessionSummaryChanged", params: { channel: ROOT_URI, session: S, changes } });
  expect(host.sessions.getSnapshot().state).toEqual([{ ...summary, title: "new" }]);
});

test("onAction hears applied actions only, and onNotification one method only", async () => {
  const rig = await greetedHost();
  const session = await rig.hold("session", S, sessionState());
  const heard = [];
  session.onAction(({ title }, { serverSeq }) => heard.push([title, serverSeq]));
  rig.host.onNotification("root/sessionRemoved", ({ session }) => heard.push(session));
  await rig.socket.action(S, 1, retitle("refused"), { ...mine(1), rejectionReason: "No." });
  await rig.socket.action(S, 2, retitle("applied"));
  await rig.socket.send({ method: "root/progress", params: { channel: ROOT_URI, session: "not this" } });
  await rig.socket.send({ method: "root/sessionRemoved", params: { channel: ROOT_URI, session: "x:/other" } });
  expect(heard).toEqual([["applied", 2], "x:/other"]);
});

describe("steering messages", () => {
  const steer = (id) => ({ type: "chat/pendingMessageSet", kind: "steering", id, message: message(id) });

  async function agreeingTo(protocolVersion, state) {
    const rig = await scriptedHost();
    const snapshots = [{ resource: ROOT_URI, state: { agents: [] }, fromSeq: 0 }];
    await rig.socket.reply("initialize", { protocolVersion, serverSeq: 0, snapshots });
    return Object.assign(rig, { chat: await rig.hold("chat", C, state) });
  }

  test.each(["1.1.0", "1.0.0"])("under %s, one that a snapshot holds in the list can be removed", async (version) => {
    const entry = { id: "s", kind: "steering", message: message() };
    const rig = await agreeingTo(version, chatState({ queuedMessages: [entry], steeringMessage: entry }));
    await rig.socket.action(C, 1, { type: "chat/pendingMessageRemoved", kind: "steering", id: "s" });
    expect(rig.chat.getSnapshot()).toEqual({ status: "live", state: chatState() });
  });

  test("one that an older host has silently replaced is gone once the chat is idle", async () => {
    const rig = await agreeingTo("1.1.0", streamingChat());
    await rig.socket.action(C, 1, steer("first"));
    await rig.socket.action(C, 2, steer("second"));
    await rig.socket.action(C, 3, { type: "chat/pendingMessageRemoved", kind: "steering", id: "second" });
    expect(rig.socket.sent("subscribe")).toHaveLength(1);
    await rig.socket.action(C, 4, { type: "chat/turnComplete", turnId: "t1", duration: 0 });
    await rig.socket.snapshot(C, chatState(), 4);
    await rig.clock.advance(60_000);
    expect(rig.chat.getSnapshot()).toEqual({ status: "live", state: chatState() });
    expect(rig.socket.sent("subscribe")).toHaveLength(2);
  });
});

describe("what belongs to a session", () => {
  const CHANGES = `${C}/changeset/turn/t1`;

  async function holding() {
    const rig = await greetedHost();
    await rig.hold("session", S, sessionState({ chats: [{ resource: C }] }));
    await rig.hold("session", "ahp-session:/other", sessionState());
    const held = [
      await rig.hold("annotations", "ahp-annotations:/s", { annotations: [] }),
      await rig.hold("changeset", CHANGES, { files: [] }),
      await rig.hold("annotations", "ahp-annotations:/other", { annotations: [] }),
    ];
    return Object.assign(rig, { statuses: () => held.map((channel) => channel.getSnapshot().status) });
  }

  test("ends with it: its annotations, and the changesets under its chats", async () => {
    const rig = await holding();
    await rig.socket.send({ method: "root/sessionRemoved", params: { channel: ROOT_URI, session: S } });
    expect(rig.statuses()).toEqual(["ended", "ended", "live"]);
  });

  test("does not end for malformed news of a removal", async () => {
    const rig = await greetedHost();
    await rig.socket.action(ROOT_URI, 1, { type: "root/terminalsChanged", terminals: [{ resource: T }] });
    await rig.hold("session", S, sessionState());
    const held = [await rig.hold("terminal", T, terminalState()), await rig.hold("changeset", "x:/c", { files: [] })];
    await rig.socket.action(ROOT_URI, 2, { type: "root/terminalsChanged", terminals: null });
    await rig.socket.action(S, 3, { type: "session/chatRemoved" });
    expect(held.map((channel) => channel.getSnapshot().status)).toEqual(["stale", "live"]);
  });

  test("a changeset also ends with its chat", async () => {
    const rig = await holding();
    await rig.socket.action(S, 1, { type: "session/chatRemoved", chat: C });
    expect(rig.statuses()).toEqual(["live", "ended", "live"]);
  });

  test("ends with it on a later VS Code, even if the session is no longer held", async () => {
    const { clock, testHost, host, uris } = await onTestHost({ habits: "vscode-next" });
    const session = unwrap(await openSession(host, uris.session));
    const notes = host.channel("annotations", session.getSnapshot().state.annotations.resource);
    unwrap(await notes.ready());
    session.release();
    testHost.disposeSession(uris.session);
    await clock.settle();
    expect(notes.getSnapshot()).toMatchObject({ status: "ended", problem: { code: "NotFound" } });
  });
});
