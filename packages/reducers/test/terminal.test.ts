import { expect, test } from "vitest";
import { act, reduce, terminal } from "./support.js";

const on = act("terminal");
const data = (text) => on("data", { data: text });
const command = { commandId: "c", commandLine: "ls", timestamp: 5 };

test("output goes to the running command, and around it otherwise", () => {
  const state = reduce(
    terminal(),
    data("$"),
    data(" "),
    on("commandExecuted", command),
    data("a"),
    data("b"),
    on("commandFinished", { commandId: "c", exitCode: 0 }),
    data(""),
  );
  expect(state.supportsCommandDetection).toBe(true);
  expect(state.content).toStrictEqual([
    { type: "unclassified", value: "$ " },
    { type: "command", ...command, output: "ab", isComplete: true, exitCode: 0 },
    { type: "unclassified", value: "" },
  ]);
});

test.each([data(), data(null), data(7), on("input", { data: "x" }), on("commandFinished", { commandId: "none" })])(
  "%j changes nothing",
  (action) => {
    const state = terminal([{ type: "command", ...command, output: "", isComplete: false }]);
    expect(reduce(state, action)).toBe(state);
  },
);

test("a part that came with no text does not begin with the word undefined", () => {
  expect(reduce(terminal([{ type: "command" }]), data("x")).content[0].output).toBe("x");
  expect(reduce(terminal([{ type: "unclassified" }]), data("x")).content[0].value).toBe("x");
});

test.each([
  [on("resized", { cols: 80, rows: 24 }), { cols: 80, rows: 24 }],
  [on("claimed", { claim: { kind: "session" } }), { claim: { kind: "session" } }],
  [on("titleChanged", { title: "vim" }), { title: "vim" }],
  [on("cwdChanged", { cwd: "/srv" }), { cwd: "/srv" }],
  [on("exited"), { lifecycle: { status: "exited" } }],
  [on("exited", { exitCode: 0 }), { lifecycle: { status: "exited", exitCode: 0 } }],
  [on("cleared"), { content: [] }],
  [on("commandDetectionAvailable"), { supportsCommandDetection: true }],
])("$type changes only its own fields", (action, fields) => {
  const state = terminal([{ type: "unclassified", value: "$" }]);
  expect(reduce(state, action)).toStrictEqual({ ...state, ...fields });
});
