import { openSession, ROOT_URI, unwrap } from "@ahp/client";
import { RpcError } from "@ahp/testing";
import { describe, expect, test } from "vitest";
import { HABITS, onTestHost } from "../support/real.js";
import {
  C,
  chatState,
  delta,
  failure,
  retitle,
  S,
  sessionState,
  startTurn,
  streamingChat,
  T,
  terminalState,
  textOf,
} from "../support/samples.js";
import { greetedHost } from "../support/scripted.js";

const never = () => new Promise(() => {});
const refuse = () => {
  throw new RpcError(-32603, "The history is locked.");
};
const outcomeOf = (promise) => {
  const box = {};
  void promise.then((outcome) => Object.assign(box, outcome));
  return box;
};

describe.each(HABITS)("after a restart of a host with %s habits", (habits) => {
  async function restartedWith(subscribe, kind, options) {
    const rig = await onTestHost({ habits, script: () => [{ kind: "wait", ms: 1e9 }] }, options);
    const session = unwrap(await openSession(rig.host, rig.uris.session));
    const turn = session.chat.send("Go");
    await rig.clock.settle();
    const mend = rig.testHost.handle("subscribe", ({ channel }, { next }) =>
      channel === rig.uris[kind] ? subscribe() : next(),
    );
    rig.testHost.restart();
    return { ...rig, session, turn, mend };
  }

  test.each([30_000, 0])(
    "a refused chat fails each wait with the host's error (timeout %i)",
    async (requestTimeoutMs) => {
      const { clock, session, turn, mend } = await restartedWith(refuse, "chat", { requestTimeoutMs });
      await clock.advance(1_000);
      const { channel } = session.chat;
      const waits = [turn.wait(), channel.ready(), channel.dispatch({ type: "chat/draftChanged" })].map(outcomeOf);
      const hostsError = { code: "HostError", detail: expect.stringContaining("The history is locked.") };
      expect(channel.getSnapshot()).toMatchObject({ status: "stale", problem: hostsError });
      await clock.advance(31_000);
      expect(waits).toMatchObject(waits.map(() => ({ ok: false, problem: hostsError })));
      expect(channel.getSnapshot()).toMatchObject({ status: "stale", stalled: true, problem: hostsError });

      mend();
      await clock.advance(31_000);
      expect(channel.getSnapshot().status).toBe("live");
    },
  );

  test("an unanswered chat fails its turn, even with no request timeout", async () => {
    const { clock, turn } = await restartedWith(never, "chat", { requestTimeoutMs: 0 });
    const outcome = outcomeOf(turn.wait());
    await clock.advance(31_000);
    expect(outcome).toMatchObject(failure("Timeout"));
  });

  test.each(["chat", "session"])("an unanswered %s holds up no call that does not concern it", async (kind) => {
    const { clock, host, testHost } = await restartedWith(never, kind);
    await clock.settle();
    const other = host.channel("session", testHost.addSession().session);
    const calls = [host.request("ping", {}), other.dispatch(retitle("new"))].map(outcomeOf);
    await clock.advance(3_000);
    expect(calls).toMatchObject([{ ok: true }, { ok: true }]);
  });
});

test("a chat that the host does not know before its slow session has loaded is asked for again", async () => {
  const rig = await greetedHost();
  const session = sessionState({ chats: [{ resource: C }], defaultChat: C });
  await rig.hold("session", S, session);
  const chat = await rig.hold("chat", C, chatState());
  await rig.drop();
  await rig.socket.refuse("reconnect", -32008);
  await rig.socket.greet();
  await rig.clock.advance(2_000);
  await rig.socket.refuse("subscribe", -32001);
  await rig.socket.snapshot(S, session);
  await rig.clock.advance(1_000);
  await rig.socket.snapshot(C, chatState());
  expect(chat.getSnapshot().status).toBe("live");
});

test("such a chat ends as soon as its session turns out to be gone", async () => {
  const rig = await greetedHost();
  await rig.hold("session", S, sessionState({ chats: [{ resource: C }], defaultChat: C }));
  const chat = await rig.hold("chat", C, chatState());
  await rig.drop();
  await rig.socket.refuse("reconnect", -32008);
  await rig.socket.greet();
  await rig.clock.advance(2_000);
  await rig.socket.refuse("subscribe", -32001);
  await rig.socket.send({ id: rig.socket.last("subscribe", S).id, error: { code: -32001, message: "Gone." } });
  await rig.socket.refuse("subscribe", -32001);
  expect(chat.getSnapshot()).toMatchObject({ status: "ended", problem: { code: "NotFound" } });
});

test("a refresh that goes unanswered keeps actions back for a second at most, and repeats none", async () => {
  const rig = await greetedHost();
  const chat = await rig.hold("chat", C, streamingChat());
  const actions = [];
  chat.onAction(({ content }) => actions.push(content));
  const refreshed = chat.refresh();
  await rig.socket.action(C, 1, delta("a"));
  await rig.clock.advance(1_000);
  await rig.socket.action(C, 2, delta("b"));
  expect(textOf(chat)).toBe("ab");
  await rig.socket.snapshot(C, streamingChat("A"), 1);
  expect({ ok: (await refreshed).ok, text: textOf(chat), actions }).toEqual({
    ok: true,
    text: "Ab",
    actions: ["a", "b"],
  });
});

test("a dispatch that a replay lacks has an unknown outcome at once, and leaves the state", async () => {
  const rig = await greetedHost({ requestTimeoutMs: 0 });
  const chat = await rig.hold("chat", C, chatState());
  const outcome = chat.dispatch(startTurn());
  await rig.drop();
  await rig.socket.replay();
  expect(await outcome).toMatchObject(failure("OutcomeUnknown", { sent: true }));
  expect(chat.getSnapshot()).toEqual({ status: "live", state: chatState() });
});

test("with no request timeout, a reconnect that is never answered still gives way to another", async () => {
  const rig = await greetedHost({ requestTimeoutMs: 0 });
  await rig.drop();
  await rig.clock.advance(31_000);
  expect(rig.sockets).toHaveLength(3);
});

test("a session list that the host keeps refusing says that it has stalled, with the host's error", async () => {
  const { clock, testHost, host } = await onTestHost();
  testHost.handle("listSessions", refuse);
  host.sessions.getSnapshot();
  await clock.advance(70_000);
  expect(host.sessions.getSnapshot()).toMatchObject({ status: "stale", stalled: true, problem: { code: "HostError" } });
});

test("a chat whose session will not load finds out for itself that it is gone", async () => {
  const { clock, testHost, host, uris } = await onTestHost({ habits: "vscode" });
  const uri = uris.chat.replace("default", "second");
  await host.request("createChat", { channel: uris.session, chat: uri });
  testHost.handle("subscribe", ({ channel }, { next }) => (channel === uri ? next() : never()));
  const chat = host.channel("chat", uri);
  unwrap(await chat.ready());
  testHost.removeChannel(uri);
  await clock.advance(30_000);
  expect(chat.getSnapshot()).toMatchObject({ status: "ended", problem: { code: "NotFound" } });
});

test("a sent dispatch settles when its channel stalls, even with no request timeout", async () => {
  const rig = await greetedHost({ requestTimeoutMs: 0 });
  const chat = await rig.hold("chat", C, chatState());
  const outcome = outcomeOf(chat.dispatch(startTurn()));
  await rig.drop();
  await rig.socket.refuse("reconnect", -32008);
  await rig.socket.greet();
  await rig.socket.refuse("subscribe", -32603);
  await rig.clock.advance(30_000);
  expect(outcome).toMatchObject(failure("OutcomeUnknown"));
});

test("a chat hears of its removal while its session still waits for a snapshot", async () => {
  const rig = await greetedHost();
  await rig.hold("session", S, sessionState({ chats: [{ resource: C }] }));
  const chat = await rig.hold("chat", C, chatState());
  await rig.socket.send({ method: "action", params: { channel: S } });
  await rig.socket.action(S, 1, { type: "session/chatRemoved", chat: C });
  expect(chat.getSnapshot().status).toBe("stale");
});

test("a channel is subscribed even if the request that creates it is never answered", async () => {
  const rig = await greetedHost();
  void rig.host.request("createSession", { channel: S }, { timeoutMs: 0 });
  rig.host.channel("session", S);
  await rig.clock.advance(30_000);
  expect(rig.socket.sent("subscribe", S)).toHaveLength(1);
});

test("a terminal hears of its removal while the root still waits for a snapshot", async () => {
  const rig = await greetedHost();
  await rig.socket.action(ROOT_URI, 1, { type: "root/terminalsChanged", terminals: [{ resource: T }] });
  const terminal = await rig.hold("terminal", T, terminalState());
  await rig.socket.send({ method: "action", params: { channel: ROOT_URI } });
  await rig.socket.action(ROOT_URI, 2, { type: "root/terminalsChanged", terminals: [] });
  await rig.socket.refuse("subscribe", -32001);
  expect(terminal.getSnapshot()).toMatchObject({ status: "ended", problem: { code: "NotFound" } });
});
