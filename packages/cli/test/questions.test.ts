import { expect, test } from "vitest";
import { parseAnswer } from "../src/requests/questions.js";
import { ahp, scripted, start } from "./support/cli.js";

const options = [
  { id: "t", label: "Tea" },
  { id: "c", label: "Coffee" },
];
const questions = [
  { id: "drink", kind: "single-select", message: "Which drink?", options, required: true },
  { id: "cups", kind: "integer", message: "How many?", max: 3 },
];

test("off a terminal a question is declined, even with --yes", async () => {
  const { at, dispatched } = await scripted({ kind: "question", questions });
  const result = await ahp(["run", "go", "--yes", ...at]);
  expect(result).toMatchObject({ code: 0, stderr: expect.stringMatching(/Declined.*Which drink\?/) });
  expect(dispatched("chat/inputCompleted")).toMatchObject([{ response: "decline" }]);
});

async function typing(step, typed) {
  const { at, dispatched } = await scripted({ kind: "question", ...step });
  const cli = start(["run", "go", ...at], { terminal: true });
  await cli.err.until("  | ");
  cli.keyboard.end(typed);
  return { ...(await cli.done), completed: dispatched("chat/inputCompleted") };
}

test("on a terminal each question is asked until it has a valid answer", async () => {
  const { stderr, completed } = await typing({ questions }, "\n2\n7\n3\n");
  expect(stderr).toContain("  | Which drink?\n  |   1. Tea\n  |   2. Coffee\n");
  expect(completed).toMatchObject([
    {
      response: "accept",
      answers: { drink: { value: { kind: "selected", value: "c" } }, cups: { value: { value: 3 } } },
    },
  ]);
});

test("the end of input declines", async () => {
  expect((await typing({ questions }, "1\n")).completed).toMatchObject([{ response: "decline" }]);
});

test("a request with only a link is accepted or declined as a whole", async () => {
  const { stderr, completed } = await typing({ url: "https://app.example/sign-in", questions: [] }, "y\n");
  expect(stderr).toContain("https://app.example/sign-in");
  expect(completed).toMatchObject([{ response: "accept" }]);
});

const submitted = (value) => ({ state: "submitted", value });

test.each([
  [{ kind: "text" }, "hi", "hi"],
  [{ kind: "text", min: 3 }, "hi", undefined],
  [{ kind: "text" }, "", { state: "skipped" }],
  [{ kind: "boolean", defaultValue: false, required: true }, "", false],
  [{ kind: "boolean" }, "Yes", true],
  [{ kind: "number" }, "1.5", 1.5],
  [{ kind: "number" }, "1,5", undefined],
  [{ kind: "integer" }, "1.5", undefined],
  [{ kind: "single-select", options }, "tea", "t"],
  [{ kind: "single-select", options }, "3", undefined],
  [{ kind: "single-select", options, allowFreeformInput: true }, "milk", submitted({ kind: "text", value: "milk" })],
  [{ kind: "multi-select", options }, "2, tea,2", ["c", "t"]],
  [{ kind: "multi-select", options, max: 1 }, "1,2", undefined],
  [{ kind: "multi-select", options }, "1,milk", undefined],
  [
    { kind: "multi-select", options, allowFreeformInput: true },
    "1,milk",
    submitted({ kind: "selected-many", value: ["t"], freeformValues: ["milk"] }),
  ],
])("to %j, %j is the answer %j", (question, line, answer) => {
  expect(parseAnswer(question, line)).toEqual(answer);
});
