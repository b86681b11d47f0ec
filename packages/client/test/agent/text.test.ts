import { openInbox, unwrap } from "@ahp/client";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { failure, HABITS, HOLD, inSession, reading, say, success } from "./support.js";

const TOOL = { kind: "tool", name: "read" };
const think = (text) => ({ kind: "reasoning", text });

describe.each(HABITS)("with %s habits", (habits) => {
  test.each([
    [[say("Let me do that."), TOOL, say("The tool said")], "Let me do that.\n\nThe tool said"],
    [[say("One. "), TOOL, say("Two.")], "One. Two."],
    [[say("One."), TOOL, say("\nTwo.")], "One.\nTwo."],
    [[say("One."), think("Hm."), say("Two.")], "One.\n\nTwo."],
    [[TOOL, say("One."), TOOL], "One."],
    [[say("Half"), say("way")], "Halfway"],
  ])("text is kept apart only where it would run together (%#)", async (go, expected) => {
    const { chat } = await inSession({ habits, steps: { go } });
    const turn = chat.send("go");
    const live = reading(turn.text());
    const { text } = unwrap(await turn.wait());
    const late = reading(chat.follow().text());
    expect({ text, live: (await live.done).join(""), late: (await late.done).join("") }).toEqual({
      text: expected,
      live: expected,
      late: expected,
    });
  });

  test.each(["chat/responsePart", "chat/delta"])(
    "a stream that is opened inside a listener for %s repeats nothing",
    async (type) => {
      const { chat } = await inSession({ habits, steps: { go: [say("One two three")] } });
      const streams = [];
      chat.channel.onAction((action) => action.type === type && streams.push(reading(chat.follow().text()).done));
      await chat.send("go").wait();
      expect(new Set((await Promise.all(streams)).map((pieces) => pieces.join("")))).toEqual(
        new Set(["One two three"]),
      );
    },
  );

  test("updates name their part, and join to that part's own text", async () => {
    const { chat, hostChat } = await inSession({ habits, steps: { go: [think("a b"), say("c d"), TOOL, say("e f")] } });
    const joined = {};
    for await (const { partId, text } of chat.send("go").updates())
      if (text) joined[partId] = (joined[partId] ?? "") + text;
    const parts = hostChat().turns[0].responseParts.filter(({ content }) => content);
    expect(joined).toEqual(Object.fromEntries(parts.map(({ id, content }) => [id, content])));
  });

  test("no piece of any stream ends inside a surrogate pair", async () => {
    const halves = ["Lift-off \ud83d", "\ude80 at noon"];
    const { chat } = await inSession({ habits, steps: { go: [think(halves), say(halves)] } });
    const turn = chat.send("go");
    const streams = [turn.text(), turn.reasoning(), turn.updates()].map((stream) => reading(stream).done);
    const [text, reasoning, updates] = await Promise.all(streams);
    const pieces = ["Lift-off ", "🚀 at noon"];
    expect({ text, reasoning, updates: updates.map((update) => update.text) }).toEqual({
      text: pieces,
      reasoning: pieces,
      updates: [...pieces, ...pieces],
    });
  });

  test("however a reply is cut and whenever the link drops, whole pieces join to the result", async () => {
    const cutUp = fc
      .array(fc.constantFrom("a", " ", "🚀"), { minLength: 1, maxLength: 4 })
      .map((all) => all.join("").split(""));
    const step = fc.oneof(cutUp.map(say), cutUp.map(think), fc.constant(TOOL));
    const plan = fc.record({
      go: fc.array(step, { maxLength: 6 }),
      dropAtMs: fc.nat(120),
      replayBufferSize: fc.constantFrom(0, 99),
    });
    const holds = fc.asyncProperty(plan, async ({ go, dropAtMs, replayBufferSize }) => {
      const { sent, clock, goOffline, comeBack } = await inSession({
        habits,
        steps: { go },
        replayBufferSize,
        chunkDelayMs: 10,
      });
      const turn = await sent("go");
      const streams = [turn.text(), turn.reasoning()].map((stream) => reading(stream).done);
      await clock.advance(dropAtMs);
      await goOffline();
      await clock.advance(30);
      await comeBack();
      await clock.advance(1_000);
      const [text, reasoning] = await Promise.all(streams);
      expect(await turn.wait()).toMatchObject(success({ text: text.join(""), reasoning: reasoning.join("") }));
      expect([...text, ...reasoning].filter((piece) => !piece.isWellFormed())).toEqual([]);
    });
    await fc.assert(holds, { seed: 81, numRuns: 40 });
  });

  test("a very long turn still notices that its channel has ended", async () => {
    const go = [...Array.from({ length: 600 }, () => say("a ")), HOLD];
    const { chat, sent, clock } = await inSession({ habits, steps: { go } });
    const outcome = (await sent("go")).wait();
    await chat.channel.refresh();
    await clock.settle();
    chat.channel.release();
    await clock.advance(20);
    expect(await outcome).toMatchObject(failure("Cancelled"));
  });

  test("past its byte limit a stream throws, and the result is whole", async () => {
    const reply = "word ".repeat(2_000);
    const { chat } = await inSession({ habits, steps: { go: [say(reply)] }, client: { eventCapacityBytes: 50_000 } });
    const turn = chat.send("go");
    await expect(reading(turn.text()).done).rejects.toMatchObject({ code: "LimitExceeded" });
    expect(await turn.wait()).toMatchObject(success({ text: reply }));
  });

  describe("a stream that waits for an approval", () => {
    const ask = { kind: "tool", name: "sh", confirm: true };
    const steps = { go: [ask, HOLD], delegate: [{ kind: "subagent", steps: [ask] }] };

    test.each(["go", "delegate"])("is explained once if nothing will answer (%s)", async (prompt) => {
      const { chat, clock, problems, comeBack } = await inSession({ habits, steps });
      reading(chat.send(prompt).text());
      await clock.settle();
      await comeBack();
      expect(problems).toMatchObject([{ remedy: expect.stringContaining("onConfirm") }]);
    });

    test.each([
      ["a handler", ({ chat }) => chat.send("go", { onConfirm: () => {} })],
      ["an inbox", ({ chat, host }) => openInbox(host) && chat.send("go")],
      [
        "wait()",
        ({ chat }) => {
          const turn = chat.send("go");
          void turn.wait();
          return turn;
        },
      ],
    ])("needs no explaining to an app that has %s", async (_, send) => {
      const world = await inSession({ habits, steps });
      reading(send(world).text());
      await world.clock.settle();
      expect(world.problems).toEqual([]);
    });
  });
});

test("a turn's usage covers all of its model calls on a host that reports only the last", async () => {
  const call = { kind: "usage", usage: { inputTokens: 10, outputTokens: 5 } };
  const { chat } = await inSession({ habits: "vscode", steps: { go: [call, TOOL, call] } });
  expect(await chat.send("go").wait()).toMatchObject(success({ usage: { inputTokens: 20, outputTokens: 10 } }));
});
