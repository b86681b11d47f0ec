import type { Step } from "./steps.js";

const countWords = (text: string) => text.match(/\S+/g)?.length ?? 0;

const say = (prompt: string, text: string): Step[] => [
  { kind: "text", text },
  { kind: "usage", usage: { inputTokens: countWords(prompt), outputTokens: countWords(text) } },
];

/** What the agent does when no script says otherwise. */
export function defaultScript(prompt: string): Step[] {
  if (!/approval/i.test(prompt)) return say(prompt, `Hello from the test agent. You said: ${prompt}`);
  return [
    { kind: "text", text: "This needs your approval.\n\n" },
    {
      kind: "tool",
      name: "run_checks",
      input: { command: "npm test" },
      confirm: true,
      result: "All checks passed.",
      after: ({ status }) =>
        say(
          prompt,
          status === "completed" ? "The tool was approved, and it ran." : "The tool was denied, so it didn't run.",
        ),
    },
  ];
}
