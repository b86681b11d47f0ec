import { describe, expect, test } from "vitest";
import { failure, HABITS, HOLD, inSession, isOpen, reading, say, success } from "./support.js";

describe.each(HABITS)("with %s habits", (habits) => {
  const steps = { one: [say("first reply")], two: [say("second reply")], hold: [HOLD] };

  test("of two messages sent without waiting, the second is queued, and each gets its own text", async () => {
    const { chat, clock, dispatched } = await inSession({ habits, steps, chunkDelayMs: 10 });
    const texts = ["one", "two"].map((prompt) => reading(chat.send(prompt).text()));
    await clock.advance(100);
    expect(await Promise.all(texts.map(async ({ done }) => (await done).join("")))).toEqual([
      "first reply",
      "second reply",
    ]);
    expect(dispatched("chat/turnStarted")).toHaveLength(1);
    expect(dispatched("chat/pendingMessageSet")).toMatchObject([{ kind: "queued", message: { text: "two" } }]);
  });

  test("a message sent offline is queued behind a turn that began meanwhile", async () => {
    const { chat, testHost, goOffline, comeBack, hostChat, emit } = await inSession({ habits, steps });
    await goOffline();
    const ours = chat.send("two");
    const theirs = testHost.startTurn(chat.uri, "hold");
    await comeBack();
    expect(hostChat()).toMatchObject({ activeTurn: { id: theirs }, queuedMessages: [{ message: { text: "two" } }] });
    emit({ type: "chat/turnComplete", duration: 1 });
    expect(await ours.wait()).toMatchObject(success({ text: "second reply" }));
    expect(hostChat().turns.map(({ id }) => id)).toEqual([theirs, ours.id]);
  });

  test("the queue option leaves it to the host to start the turn", async () => {
    const { chat, dispatched } = await inSession({ habits, steps });
    expect(await chat.send("one", { queue: true }).wait()).toMatchObject(success({ text: "first reply" }));
    expect(dispatched("chat/turnStarted")).toEqual([]);
  });

  test("a queued turn that ran during an outage is found in the snapshot", async () => {
    const { sent, goOffline, comeBack, emit, clock } = await inSession({ habits, steps, replayBufferSize: 1 });
    await sent("hold");
    const queued = await sent("two");
    await goOffline();
    emit({ type: "chat/turnComplete", duration: 1 });
    await clock.settle();
    await comeBack();
    expect(await queued.wait()).toMatchObject(success({ status: "completed", text: "second reply" }));
  });

  test("a slow link is not taken for a queue that has stalled", async () => {
    const { sent, testHost, emit, clock, dispatched } = await inSession({ habits, steps });
    await sent("hold");
    const queued = await sent("two");
    testHost.onFrame(
      ({ message }) =>
        message.params?.action?.type === "chat/turnComplete" && queueMicrotask(() => testHost.delay(5_000)),
    );
    emit({ type: "chat/turnComplete", duration: 1 });
    await clock.advance(2_000);
    expect(queued.id).toBeUndefined();
    await clock.advance(20_000);
    expect(await queued.wait()).toMatchObject(success({ text: "second reply" }));
    expect(dispatched("chat/turnStarted")).toHaveLength(1);
  });

  test("a message that another client takes out of the queue is cancelled", async () => {
    const { sent, otherChat, hostChat } = await inSession({ habits, steps });
    await sent("hold");
    const queued = await sent("two");
    const [{ id }] = hostChat().queuedMessages;
    await (await otherChat()).channel.dispatch({ type: "chat/pendingMessageRemoved", kind: "queued", id });
    expect(await queued.wait()).toMatchObject(success({ status: "cancelled" }));
  });

  test("a message that the host takes out of the queue and never starts settles", async () => {
    const { sent, emit, hostChat, clock } = await inSession({ habits, steps });
    await sent("hold");
    const queued = await sent("two");
    emit({ type: "chat/pendingMessageRemoved", kind: "queued", id: hostChat().queuedMessages[0].id });
    expect(await isOpen(clock, queued.wait())).toBe(true);
    await clock.advance(30_000);
    expect(await queued.wait()).toMatchObject(failure("NotFound"));
  });
});

describe("on a host that leaves its queue alone after a turn that did not complete", () => {
  /** The host here only echoes, and two messages of ours are left in its queue. */
  async function stalled() {
    const world = await inSession({ habits: "vscode" });
    const { chat, testHost, host } = world;
    let serverSeq = testHost.serverSeq;
    const tell = (action, origin) =>
      testHost.notify("action", { channel: chat.uri, action, origin, serverSeq: ++serverSeq });
    testHost.handle("dispatchAction", ({ action, clientSeq }) => tell(action, { clientId: host.clientId, clientSeq }));
    const [first, ...queued] = [await world.sent("one"), await world.sent("two"), await world.sent("three")];
    await first.cancel();
    const started = () => world.dispatched("chat/turnStarted").map(({ message }) => message.text);
    return { ...world, queued, tell, started };
  }

  test("the first of our messages is started from the queue, and the next waits for it", async () => {
    const { clock, chat, queued, started } = await stalled();
    await clock.advance(60_000);
    expect(started()).toEqual(["one", "two"]);
    expect(chat.getSnapshot().state).toMatchObject({
      activeTurn: { id: queued[0].id },
      queuedMessages: [{ message: { text: "three" } }],
    });
  });

  test("a turn that someone else starts meanwhile is left to run", async () => {
    const { clock, tell, started } = await stalled();
    await clock.advance(900);
    const message = { text: "theirs", origin: { kind: "user" } };
    tell({ type: "chat/turnStarted", turnId: "theirs", startedAt: new Date(clock.now()).toISOString(), message });
    await clock.advance(60_000);
    expect(started()).toEqual(["one"]);
  });

  test("an app that keeps looking at the turn does not put off its start", async () => {
    const { clock, queued, started } = await stalled();
    for (let look = 0; look < 4; look++) {
      await queued[0].wait({ signal: AbortSignal.abort() });
      await clock.advance(400);
    }
    expect(started()).toEqual(["one", "two"]);
  });
});
