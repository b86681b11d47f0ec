import { getEventListeners } from "node:events";
import { unwrap } from "@ahp/client";
import { describe, expect, test, vi } from "vitest";
import { failure, HABITS, HOLD, inSession, isOpen, reading, say, success } from "./support.js";

describe.each(HABITS)("with %s habits", (habits) => {
  const steps = {
    hold: [say("Half"), HOLD],
    ask: [say("Half"), { kind: "wait", ms: 10 }, { kind: "tool", name: "sh", confirm: true }],
  };

  test.each([
    ["released", (turn) => turn.release()],
    ["disposed of", (turn) => turn[Symbol.dispose]()],
    ["aborted", (_, controller) => controller.abort()],
  ])("a follower that is %s stops, answers nothing more, and leaves the turn running", async (_, stop) => {
    const { chat, testHost, clock, hostChat, requests } = await inSession({ habits, steps });
    const id = testHost.startTurn(chat.uri, "ask");
    await clock.settle();
    const controller = new AbortController();
    const onConfirm = vi.fn((call) => call.approve());
    const turn = chat.follow({ signal: controller.signal, onConfirm });
    const text = reading(turn.text());
    stop(turn, controller);
    await clock.advance(10);
    expect(hostChat().activeTurn?.id).toBe(id);
    expect(await turn.wait()).toMatchObject(failure("Cancelled"));
    await expect(text.done).rejects.toMatchObject({ code: "Cancelled" });
    expect([onConfirm.mock.calls, requests("dispatchAction")]).toEqual([[], []]);
    expect(getEventListeners(controller.signal, "abort")).toEqual([]);
  });

  test("following with a signal that has aborted already cancels nobody's turn", async () => {
    const { chat, sent, clock, dispatched } = await inSession({ habits, steps });
    await sent("hold");
    expect(await chat.follow({ signal: AbortSignal.abort() }).wait()).toMatchObject(failure("Cancelled"));
    await clock.settle();
    expect(dispatched("chat/turnCancelled")).toEqual([]);
  });

  test("releasing closes the handle's requests, and keeps a result that it already had", async () => {
    const { sent, clock } = await inSession({ habits, steps });
    const [ended, paused] = [await sent("hi"), await sent("ask")];
    await clock.advance(10);
    const [call] = unwrap(await paused.wait()).pending;
    for (const turn of [ended, paused]) turn.release();
    expect(await call.approve()).toMatchObject(failure("Conflict", { sent: false }));
    expect(await ended.wait()).toMatchObject(success({ status: "completed" }));
  });

  test.each([
    ["by default", () => undefined],
    ["by the id that the state shows", (chat) => chat.getSnapshot().state.activeTurn.id],
  ])("a turn whose echo has yet to come is followed %s", async (_, idIn) => {
    const { chat, sent } = await inSession({ habits });
    await sent("old");
    chat.send("new");
    const followed = await chat.follow({ turnId: idIn(chat) }).wait();
    expect(unwrap(followed).text).toContain("You said: new");
  });

  test("following a turn that the host then rejects gives NotFound", async () => {
    const { chat, sent, testHost } = await inSession({ habits });
    await sent("old");
    testHost.rejectNext();
    chat.send("new");
    expect(await chat.follow().wait()).toMatchObject(failure("NotFound"));
  });

  test.each([0, 1_000])(
    "a turn that is followed and cancelled while offline is stopped, with %i actions kept",
    async (replayBufferSize) => {
      const { chat, testHost, clock, goOffline, comeBack, hostChat } = await inSession({
        habits,
        steps,
        replayBufferSize,
      });
      testHost.startTurn(chat.uri, "hold");
      await clock.settle();
      await goOffline();
      const cancelling = chat.follow().cancel();
      await comeBack();
      expect(await isOpen(clock, cancelling)).toBe(false);
      expect(hostChat().turns).toMatchObject([{ state: "cancelled" }]);
    },
  );

  test("a cancel settles although another handle's cancel of the same turn gets no echo", async () => {
    const { chat, sent, testHost, clock } = await inSession({ habits, steps });
    const turn = await sent("hold");
    testHost.mute();
    const cancels = [turn.cancel(), chat.follow({ turnId: turn.id }).cancel()];
    await clock.advance(300_000);
    expect(await isOpen(clock, Promise.all(cancels))).toBe(false);
    for (const cancel of cancels) expect((await cancel).ok).toBe(false);
  });
});
