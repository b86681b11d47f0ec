import type { Turn } from "@ahp/client";
import { type Script, type Step, TestHost } from "@ahp/testing";

const say = (text: string): Step => ({ kind: "text", text });

const RETRY_FILE = "file:///workspace/retry.ts";
const retrySource = (result: string) => `export function delayMs(attempt: number, maxMs: number) {
  const delay = 500 * 2 ** attempt;
  const jitter = Math.random() * delay;
  return ${result};
}
`;

const fix: Step[] = [
  { kind: "reasoning", text: "The failing test should show where to look." },
  {
    kind: "tool",
    name: "run_tests",
    input: "npm test -- retry",
    result: "retry.test.ts: expected a delay of 30000, got 32000",
    success: false,
  },
  say("The delay is capped **before** jitter is added, so it can pass `maxMs`. Capping it last fixes that."),
  {
    kind: "tool",
    name: "edit_file",
    input: "Cap the delay last",
    edits: [{ uri: RETRY_FILE, content: retrySource("Math.min(delay + jitter, maxMs)") }],
    confirm: true,
    result: "Changed 1 line of retry.ts.",
    after: ({ status }) => [say(status === "completed" ? "Done: the cap now holds." : "I left the file as it was.")],
  },
];

const release: Step = {
  kind: "question",
  message: "Before I release",
  questions: [
    {
      kind: "single-select",
      id: "bump",
      message: "Which kind of release is it?",
      required: true,
      options: ["Patch", "Minor", "Major"].map((label) => ({ id: label.toLowerCase(), label })),
    },
    { kind: "text", id: "note", message: "Anything for the release notes?" },
  ],
  after: ({ response }) => [say(response === "accept" ? "Thanks. The release is drafted." : "No release, then.")],
};

const HELP = `I'm a scripted agent, with no model behind me. Try one of these:

- **Fix the retry test** runs a tool, and asks you to approve another.
- **Draft a release** asks you questions.
- **Take your time** runs until you stop it.
- **Crash** fails the turn.`;

const script: Script = (prompt) => {
  if (/fix/i.test(prompt)) return fix;
  if (/release/i.test(prompt)) return [release];
  if (/time/i.test(prompt)) return [say("I'll keep at it until you press Stop."), { kind: "wait" }];
  if (/crash/i.test(prompt)) return [{ kind: "fail", message: "The agent crashed, as you asked." }];
  return [say(HELP)];
};

const pastTurn = (text: string, content: string): Turn => ({
  id: "first",
  state: "complete",
  message: { text, origin: { kind: "user" } },
  responseParts: [{ kind: "markdown", id: "reply", content }],
});

/** A host with some history, whose agent shows each thing that the page can do. */
export function demoHost(): TestHost {
  const host = new TestHost({ script, chunkDelayMs: 35 });
  host.writeFile(RETRY_FILE, retrySource("Math.min(delay, maxMs) + jitter"));
  host.startTurn(host.addSession({ title: "Next release" }).chat, "Draft a release");
  host.addSession({
    title: "How reconnecting works",
    turns: [pastTurn("What if the socket drops?", "The client reconnects, and the host replays what it missed.")],
  });
  host.addSession({ title: "Start here", turns: [pastTurn("What can you do?", HELP)] });
  return host;
}
