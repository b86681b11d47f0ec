import { unwrap } from "@ahp/client";
import { describe, expect, test } from "vitest";
import { failure, HABITS, HOLD, inSession, reading, say, success } from "./support.js";

describe.each(HABITS)("with %s habits", (habits) => {
  const steps = {
    go: [
      say("a b c d "),
      { kind: "tool", name: "read", result: "x" },
      say("e f g h "),
      { kind: "reasoning", text: "hm" },
      say("i j"),
    ],
    hold: [say("Half"), HOLD],
  };

  describe.each([
    ["a replay", 1_000],
    ["a snapshot", 0],
  ])("when a dropped connection resumes by %s", (_, replayBufferSize) => {
    test.each([0, 15, 45, 65])("the pieces join to the reply, for a drop at %i ms", async (atMs) => {
      for (const outageMs of [10, 40, 200]) {
        const { sent, clock, goOffline, comeBack } = await inSession({
          habits,
          steps,
          replayBufferSize,
          chunkDelayMs: 10,
        });
        const turn = await sent("go");
        const [text, calls] = [turn.text(), turn.toolCalls()].map(reading);
        await clock.advance(atMs);
        await goOffline();
        await clock.advance(outageMs);
        await comeBack();
        await clock.advance(200);
        expect((await text.done).join("")).toBe("a b c d e f g h i j");
        expect((await calls.done).filter(({ status }) => status === "completed")).toHaveLength(1);
        expect(await turn.wait()).toMatchObject(success({ text: "a b c d e f g h i j", reasoning: "hm" }));
      }
    });

    test("a turn whose echo was lost is found, and not sent again", async () => {
      const { sent, testHost, goOffline, comeBack, dispatched } = await inSession({ habits, steps, replayBufferSize });
      testHost.delay(100);
      const turn = await sent("go");
      await goOffline();
      testHost.delay(0);
      await comeBack();
      expect(await turn.wait()).toMatchObject(success({ status: "completed" }));
      expect(dispatched("chat/turnStarted")).toHaveLength(1);
    });

    test("a turn that was lost on its way has an unknown outcome, and is not sent again", async () => {
      const { sent, testHost, clock, goOffline, comeBack, hostChat } = await inSession({ habits, replayBufferSize });
      testHost.mute();
      const turn = await sent("hi");
      await goOffline();
      testHost.unmute();
      await comeBack();
      await clock.advance(30_000);
      expect(await turn.wait()).toMatchObject(failure("OutcomeUnknown"));
      expect(hostChat().turns).toEqual([]);
    });
  });

  test("a turn broken off by a restart fails as resumable, whatever its id has become", async () => {
    const { sent, testHost, comeBack, hostChat, clock } = await inSession({ habits, steps });
    const turn = await sent("hold");
    const text = reading(turn.text());
    testHost.restart();
    await comeBack();
    expect(await turn.wait()).toMatchObject(failure("TurnFailed", { resumable: true }));
    await expect(text.done).rejects.toMatchObject({ code: "TurnFailed" });
    const { id } = hostChat().turns[0];
    const resumed = turn.resume();
    await clock.settle();
    expect(resumed.id).toBe(id);
    expect(hostChat().activeTurn?.id ?? hostChat().turns.find(({ state }) => state === "complete").id).toBe(id);
  });

  test("an earlier turn with the same prompt is not taken for one that was lost", async () => {
    const { sent, emit, goOffline, comeBack, hostChat } = await inSession({ habits, steps, replayBufferSize: 0 });
    await sent("hold");
    emit({ type: "chat/turnComplete", duration: 1 });
    const turn = await sent("hold");
    await sent("hi").then((queued) => queued.cancel());
    await goOffline();
    emit({ type: "chat/truncated", turnId: hostChat().turns[0].id });
    await comeBack();
    expect(await turn.wait()).toMatchObject(failure("NotFound"));
  });

  test("if a snapshot contradicts text that was streamed, the stream throws and the result is the host's", async () => {
    const { sent, emit, goOffline, comeBack, hostChat } = await inSession({ habits, steps, replayBufferSize: 0 });
    const turn = await sent("hold");
    const text = reading(turn.text());
    await goOffline();
    const { message, startedAt } = hostChat().activeTurn;
    emit({ type: "chat/turnStarted", turnId: "renamed", message, startedAt });
    emit({ type: "chat/responsePart", part: { kind: "markdown", id: "p", content: "Something else" } });
    emit({ type: "chat/turnComplete", duration: 1 });
    await comeBack();
    await expect(text.done).rejects.toMatchObject({ code: "Conflict" });
    expect(text.items).toEqual(["Half"]);
    expect([unwrap(await turn.wait()).text, turn.id]).toEqual(["Something else", "renamed"]);
  });

  test.each([
    ["live", false],
    ["in a replay", true],
  ])("text that is added %s to an earlier part never passes for the reply", async (_, offline) => {
    const { sent, emit, goOffline, comeBack, clock } = await inSession({ habits, steps: { go: [HOLD] } });
    const turn = await sent("go");
    const text = reading(turn.text());
    for (const id of ["ab", "cd"]) emit({ type: "chat/responsePart", part: { kind: "markdown", id, content: id } });
    await clock.settle();
    if (offline) await goOffline();
    emit({ type: "chat/delta", partId: "ab", content: "X" });
    emit({ type: "chat/turnComplete", duration: 1 });
    if (offline) await comeBack();
    await expect(text.done).rejects.toMatchObject({ code: "Conflict" });
    expect(text.items).toEqual(offline ? ["ab", "cd"] : ["ab", "cd", "X"]);
    expect(unwrap(await turn.wait()).text).toBe("abXcd");
  });

  test("a turn is resumed and followed although its id has changed since it failed", async () => {
    const { sent, testHost, comeBack, chat, clock, hostChat } = await inSession({ habits, steps });
    const turn = await sent("hold");
    testHost.restart();
    await comeBack();
    expect(await turn.wait()).toMatchObject(failure("TurnFailed", { resumable: true }));
    testHost.rebuildChat(chat.uri);
    await chat.channel.refresh();
    const { id } = hostChat().turns[0];
    const resumed = turn.resume();
    await clock.settle();
    expect(resumed.id).toBe(id);
    await resumed.cancel();
    expect((await resumed.wait()).ok).toBe(true);
  });
});
