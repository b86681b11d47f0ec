import { unwrap } from "@ahp/client";
import { describe, expect, test } from "vitest";
import { failure, HABITS, HOLD, inSession, isOpen, reading, say, success } from "./support.js";

describe.each(HABITS)("with %s habits", (habits) => {
  const steps = { go: [say("So far"), HOLD] };
  const cancelled = success({ status: "cancelled" });

  test("a cancelled turn is a success that keeps its text", async () => {
    const { sent, hostChat } = await inSession({ habits, steps });
    const turn = await sent("go");
    const text = reading(turn.text());
    unwrap(await turn.cancel());
    expect(await turn.wait()).toMatchObject(success({ status: "cancelled", text: "So far" }));
    expect((await text.done).join("")).toBe("So far");
    expect(hostChat().turns).toMatchObject([{ state: "cancelled" }]);
  });

  test("a signal cancels the turn, and one that has aborted already sends nothing", async () => {
    const { sent, hostChat } = await inSession({ habits, steps });
    const controller = new AbortController();
    const turn = await sent("go", { signal: controller.signal });
    controller.abort();
    expect(await turn.wait()).toMatchObject(cancelled);
    expect(await (await sent("go", { signal: controller.signal })).wait()).toMatchObject(cancelled);
    expect(hostChat().turns).toMatchObject([{ state: "cancelled" }]);
    expect(hostChat().activeTurn).toBeUndefined();
  });

  test("cancelling a turn that has ended leaves the next one alone", async () => {
    const { sent, dispatched } = await inSession({ habits, steps });
    const first = await sent("hi");
    await sent("go");
    unwrap(await first.cancel());
    expect(dispatched("chat/turnCancelled")).toEqual([]);
  });

  test("late echoes of a cancelled turn settle it once, and leave its successor running", async () => {
    const { chat, testHost, clock, emit, dispatched } = await inSession({ habits, steps });
    testHost.delay(100);
    const first = chat.send("go");
    const cancelling = first.cancel();
    const second = chat.send("go");
    await clock.settle();
    emit({ type: "chat/turnComplete", turnId: dispatched("chat/turnStarted")[0].turnId, duration: 1 });
    await clock.advance(100);
    unwrap(await cancelling);
    expect(dispatched("chat/turnStarted")).toHaveLength(2);
    expect(await first.wait()).toMatchObject(cancelled);
    expect(await isOpen(clock, second.wait())).toBe(true);
    expect(chat.getSnapshot().state.activeTurn.id).toBe(second.id);
  });

  test("a turn cancelled before it could be sent is never sent", async () => {
    const { chat, goOffline, comeBack, requests } = await inSession({ habits });
    await goOffline();
    const turn = chat.send("hi");
    unwrap(await turn.cancel());
    expect(await turn.wait()).toMatchObject(cancelled);
    await comeBack();
    expect(requests("dispatchAction")).toEqual([]);
  });

  test("a running turn cancelled while offline is stopped on recovery", async () => {
    const { sent, goOffline, comeBack, hostChat } = await inSession({ habits, steps });
    const turn = await sent("go");
    await goOffline();
    const cancelling = turn.cancel();
    await comeBack();
    unwrap(await cancelling);
    expect(hostChat().turns).toMatchObject([{ state: "cancelled" }]);
  });

  test("a cancel that is lost in a drop is sent again", async () => {
    const { sent, testHost, goOffline, comeBack, hostChat } = await inSession({ habits, steps });
    const turn = await sent("go");
    testHost.mute();
    const cancelling = turn.cancel();
    await goOffline();
    testHost.unmute();
    await comeBack();
    unwrap(await cancelling);
    expect(hostChat().turns).toMatchObject([{ state: "cancelled" }]);
  });

  test("a turn is not called cancelled when a silent link hides whether it even started", async () => {
    const { sent, testHost, clock } = await inSession({ habits, steps });
    testHost.delay(100_000);
    const turn = await sent("hi");
    const cancelling = turn.cancel();
    await clock.advance(30_000);
    expect(await turn.wait()).toMatchObject(failure("OutcomeUnknown"));
    expect(await cancelling).toMatchObject(failure("OutcomeUnknown"));
  });

  test("a turn that is truncated away as it is cancelled gives NotFound, and the cancel succeeds", async () => {
    const { sent, emit, goOffline, comeBack } = await inSession({ habits, steps });
    const turn = await sent("go");
    await goOffline();
    const cancelling = turn.cancel();
    emit({ type: "chat/truncated", turnId: undefined });
    await comeBack();
    unwrap(await cancelling);
    expect(await turn.wait()).toMatchObject(failure("NotFound"));
  });

  test("a cancel that cannot reach the host says so", async () => {
    const { sent, goOffline, clock } = await inSession({ habits, steps });
    const controller = new AbortController();
    const turn = await sent("go", { signal: controller.signal });
    await goOffline();
    controller.abort();
    await clock.advance(30_000);
    expect(await turn.wait()).toMatchObject(failure("RuntimeHostUnavailable"));
  });

  test("cancelling a queued turn takes it out of the queue, and spares the running one", async () => {
    const { sent, hostChat } = await inSession({ habits, steps });
    const running = await sent("go");
    const queued = await sent("later");
    unwrap(await queued.cancel());
    expect(await queued.wait()).toMatchObject(cancelled);
    expect(hostChat().queuedMessages).toBeUndefined();
    expect(hostChat().activeTurn.id).toBe(running.id);
  });

  test("a queued turn that starts just as it is cancelled is still stopped", async () => {
    const { sent, emit, testHost, clock, hostChat } = await inSession({ habits, steps });
    await sent("go");
    const queued = await sent("go");
    testHost.delay(100);
    emit({ type: "chat/turnComplete", duration: 1 });
    await clock.settle();
    const cancelling = queued.cancel();
    await clock.advance(300);
    unwrap(await cancelling);
    expect(hostChat().turns.map(({ state }) => state)).toEqual(["complete", "cancelled"]);
  });
});
