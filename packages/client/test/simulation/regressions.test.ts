import { openSession, unwrap } from "@ahp/client";
import { describe, expect, test } from "vitest";
import { failure, inSession } from "../agent/support.js";
import { HABITS, onTestHost } from "../support/real.js";
import { retitle } from "../support/samples.js";

/** A transport on which each frame from the host is edited. */
const tampered = (testHost, edit: (frame: string) => string) => async (signal: AbortSignal) => {
  const transport = await testHost.transport(signal);
  const start = (receiver) => transport.start({ ...receiver, frame: (data) => receiver.frame(edit(data)) });
  return { ...transport, start };
};

describe.each(HABITS)("with %s habits", (habits) => {
  test("a session ends even if the news of its disposal is malformed", async () => {
    const { clock, testHost, join, uris } = await onTestHost({ habits });
    const host = join({
      transport: tampered(testHost, (frame) => frame.replace('"session":"', '"noSession":"')),
    });
    const session = host.channel("session", uris.session);
    await session.ready();
    testHost.disposeSession(uris.session);
    await clock.settle();
    expect(session.getSnapshot()).toMatchObject({ status: "ended", problem: { code: "NotFound" } });
  });

  test("a chat hears of its disposal after the session that listed it has been released", async () => {
    const { clock, testHost, host, uris } = await onTestHost({ habits });
    const uri = uris.chat.replace("default", "second");
    await host.request("createChat", { channel: uris.session, chat: uri });
    const chat = host.channel("chat", uri);
    const session = host.channel("session", uris.session);
    await clock.settle();
    session.release();
    await clock.settle();
    testHost.removeChannel(uri);
    await clock.settle();
    expect(chat.getSnapshot()).toMatchObject({ status: "ended", problem: { code: "NotFound" } });
    expect(host.subscriptions).not.toContain(uris.session);
  });

  test("an echo counts even if the snapshot that it waits behind never comes", async () => {
    const { clock, testHost, host, uris } = await onTestHost({ habits });
    const session = host.channel("session", uris.session);
    await session.ready();
    testHost.handle("subscribe", () => new Promise(() => {}));
    const accepted = session.dispatch(retitle("new"));
    void session.refresh();
    await clock.advance(30_000);
    expect(await accepted).toEqual({ ok: true });
  });
});

test.each([0, 1_000])("a chat hears of its disposal %i ms after its session has failed to load", async (ms) => {
  const { clock, testHost, host, uris } = await onTestHost({ habits: "vscode" });
  const uri = uris.chat.replace("default", "second");
  await host.request("createChat", { channel: uris.session, chat: uri });
  const mend = testHost.handle("subscribe", ({ channel }, { next }) => (channel === uri ? next() : { snapshot: 42 }));
  const chat = host.channel("chat", uri);
  await chat.ready();
  mend();
  await clock.advance(ms);
  testHost.removeChannel(uri);
  await clock.advance(1_000);
  expect(chat.getSnapshot()).toMatchObject({ status: "ended", problem: { code: "NotFound" } });
});

test("a turn ends even if the host refuses a tool's result, and then the failure sent in its place", async () => {
  const run = () => {
    testHost.rejectNext();
    testHost.rejectNext();
    return "Rain";
  };
  const { clock, testHost, chat } = await inSession({
    tools: { weather: { description: "The weather", run } },
    steps: { Forecast: [{ kind: "clientTool", name: "weather" }] },
  });
  const ended = chat.send("Forecast").wait();
  await clock.advance(1_000);
  expect(testHost.stateOf(chat.uri).activeTurn).toBeUndefined();
  expect(await ended).toMatchObject({ value: { status: "completed", toolCalls: [{ success: false }] } });
});

test.each([
  ["before", (turn, reconnect) => [turn.cancel(), reconnect()]],
  ["after", (turn, reconnect) => [reconnect(), turn.cancel()]],
])("a message that may yet reach the host is not called cancelled, if cancelled %s a drop", async (_, act) => {
  const { clock, testHost, host, uris } = await onTestHost({ habits: "vscode" });
  const { chat } = unwrap(await openSession(host, uris.session));
  testHost.handle("dispatchAction", ({ action }, { next }) => action.type === "chat/pendingMessageSet" || next());
  const turn = chat.send("Hello", { queue: true });
  await clock.settle();
  act(turn, () => host.reconnect());
  await clock.advance(30_000);
  expect(await turn.wait()).toMatchObject(failure("OutcomeUnknown"));
});

describe("when the clock is set back", () => {
  test("a chat is still loaded again after a long outage", async () => {
    const { clock, testHost, host, uris } = await onTestHost({ habits: "vscode" });
    const chat = host.channel("chat", uris.chat);
    testHost.startTurn(uris.chat, "Hello");
    await clock.settle();
    testHost.goOffline();
    await clock.settle();
    clock.jump(-3_600_000);
    await clock.advance(60_000);
    testHost.rebuildChat(uris.chat);
    testHost.goOnline();
    await host.reconnect();
    expect(chat.getSnapshot().state.turns).toEqual(testHost.stateOf(uris.chat).turns);
  });

  test("a request that waited for a connection gets no longer to be answered", async () => {
    const { clock, testHost, host } = await onTestHost();
    const outcomes = [];
    testHost.handle("listSessions", () => new Promise(() => {}));
    testHost.dropConnections();
    await clock.settle();
    void host.request("listSessions", {}).then(({ problem }) => outcomes.push(problem.code));
    clock.jump(-3_600_000);
    await clock.advance(31_000);
    expect(outcomes).toEqual(["Timeout"]);
  });
});
