import { openInbox, ROOT_URI, unwrap } from "@ahp/client";
import { expect, test } from "vitest";
import { HABITS, inSession, isOpen, reading, say } from "./support.js";

const SEEDS = Array.from({ length: import.meta.env.MODE === "exhaustive" ? 200 : 10 }, (_, index) => index + 1);

function dice(seed) {
  let state = seed * 7919;
  return (sides) => {
    state = (state * 48_271) % 2_147_483_647;
    return state % sides;
  };
}

const script = (prompt) => [
  say(`${prompt} begins. `),
  { kind: "tool", name: "sh", input: { prompt }, confirm: true },
  { kind: "clientTool", name: "note", input: { prompt } },
  {
    kind: "subagent",
    steps: [
      { kind: "question" },
      {
        kind: "subagent",
        steps: [
          { kind: "tool", name: "deploy", input: { prompt }, confirm: true },
          { kind: "clientTool", name: "note", input: { prompt: `${prompt} below` }, confirm: true },
        ],
      },
    ],
  },
  say(`${prompt} ends.`),
];

test.each(HABITS.flatMap((habits) => SEEDS.map((seed) => [habits, seed])))(
  "with %s habits and seed %i, turns, subagents and an inbox under network faults all settle, run at most once, and match the host",
  async (habits, seed) => {
    const roll = dice(seed);
    const noted = [];
    const { chat, testHost, clock, hostChat, host, session, problems, join } = await inSession({
      habits,
      script,
      chunkDelayMs: 20,
      replayBufferSize: [0, 5, 1_000][roll(3)],
      tools: { note: { autoApprove: true, run: ({ prompt }) => `${noted.push(prompt)}` } },
    });
    // The turn's handlers leave each deployment to the inbox of another client, which answers nothing else.
    const isDeployment = (input) => input.toolCall?.toolName === "deploy";
    const untilClosed = ({ signal }) => new Promise((resolve) => signal.addEventListener("abort", resolve));
    const handlers = {
      onConfirm: (call) => (isDeployment(call) ? untilClosed(call) : call.approve()),
      onQuestion: (asked) => asked.answer({ answer: "yes" }),
    };
    const approver = join({ onProblem: (problem) => problems.push(problem) });
    const inbox = openInbox(approver, { onConfirm: (call) => isDeployment(call) && call.approve() });
    const sends = [];
    const send = () => {
      const prompt = `p${sends.length}`;
      const turn = chat.send(prompt, handlers);
      sends.push({ prompt, turn, text: reading(turn.text()), outcome: turn.wait() });
    };
    const moves = [
      send,
      () => testHost.dropConnections(),
      () => testHost.mute(),
      () => testHost.unmute(),
      () => testHost.unmute(),
      () => testHost.delay(roll(40)),
      () => void chat.channel.refresh(),
      () => roll(3) || void sends[roll(sends.length)].turn.cancel(),
    ];
    send();
    for (let step = 0; step < 60; step++) {
      moves[roll(moves.length)]();
      await clock.advance(roll(120));
    }
    testHost.unmute();
    await clock.advance(120_000);

    expect(inbox.getSnapshot()).toEqual({ status: "live", state: [] });
    expect(approver.subscriptions).toEqual([ROOT_URI]);
    expect(hostChat().activeTurn).toBeUndefined();
    for (const { prompt, text, outcome } of sends) {
      expect(await isOpen(clock, outcome), prompt).toBe(false);
      const ran = hostChat().turns.filter(({ message }) => message.text === prompt);
      const result = await outcome;
      if (ran.length === 0) {
        expect(["cancelled", "OutcomeUnknown"]).toContain(result.value?.status ?? result.problem.code);
        continue;
      }
      expect(ran).toHaveLength(1);
      const reply = ran[0].responseParts.map((part) => (part.kind === "markdown" ? part.content : "")).join("");
      expect(unwrap(result)).toMatchObject({
        status: ran[0].state === "complete" ? "completed" : "cancelled",
        text: reply,
      });
      expect((await text.done).join("")).toBe(reply);
      if (ran[0].state === "complete") expect(noted).toEqual(expect.arrayContaining([prompt, `${prompt} below`]));
    }
    expect(noted).toEqual([...new Set(noted)]);
    expect(problems).toEqual([]);
    session.release();
    await clock.advance(100);
    expect(host.subscriptions).toEqual([ROOT_URI]);
  },
);
