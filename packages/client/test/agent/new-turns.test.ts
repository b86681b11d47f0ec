import { unwrap } from "@ahp/client";
import { describe, expect, test } from "vitest";
import { HABITS, inSession, reading, say } from "./support.js";

describe.each(HABITS)("chat.turns() with %s habits", (habits) => {
  const script = (prompt) =>
    prompt === "ask" ? [{ kind: "tool", name: "sh", confirm: true }, say("ask")] : [say(prompt)];
  const repliesOf = (turns) => Promise.all(turns.map(async (turn) => unwrap(await turn.wait()).text));

  test("it gives each later turn, whoever starts it, with its handlers, and finishes at the release", async () => {
    const { chat, sent, testHost, clock } = await inSession({ habits, script });
    await sent("before");
    const { items, done } = reading(chat.turns({ onConfirm: (call) => call.approve() }));
    await sent("ours");
    testHost.startTurn(chat.uri, "ask");
    await clock.settle();
    expect(await repliesOf(items)).toEqual(["ours", "ask"]);
    chat.release();
    expect(await done).toHaveLength(2);
  });

  test.each([
    ["a replay", 1_000, () => {}],
    ["a snapshot", 0, () => {}],
    ["a restart", 1_000, (testHost) => testHost.restart()],
  ])("turns that ran during an outage come once each, after %s", async (_, replayBufferSize, disturb) => {
    const { chat, sent, testHost, clock, goOffline, comeBack } = await inSession({ habits, script, replayBufferSize });
    const { items } = reading(chat.turns());
    await sent("same");
    await goOffline();
    for (const prompt of ["same", "other"]) {
      testHost.startTurn(chat.uri, prompt);
      await clock.settle();
    }
    disturb(testHost);
    await comeBack();
    await chat.channel.refresh();
    expect(await repliesOf(items)).toEqual(["same", "same", "other"]);
  });

  test("it throws when its reader falls too far behind, or the connection gives up", async () => {
    const { chat, sent, goOffline } = await inSession({ habits, script, client: { reconnect: false } });
    const [slow, quick] = [chat.turns({ capacity: 1 }), reading(chat.turns())];
    await sent("one");
    await sent("two");
    await expect(slow.next()).rejects.toMatchObject({ code: "LimitExceeded" });
    await goOffline();
    await expect(quick.done).rejects.toMatchObject({ code: "RuntimeHostUnavailable" });
  });
});
