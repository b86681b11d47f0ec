import { openTerminal } from "@ahp/client";
import { expect, test } from "vitest";
import { connected, reading } from "./setup.js";

const URI = "odd:/1";
const ODD_VALUES = [undefined, null, 7, "text", [], [null], { toString: 0 }];
const STATE = {
  title: "sh",
  content: [
    { type: "unclassified", value: "$ " },
    { type: "command", commandId: "0", commandLine: "ls", output: "a", timestamp: 1, isComplete: true, exitCode: 0 },
  ],
  lifecycle: { status: "running" },
  claim: { kind: "client", clientId: "other" },
  supportsCommandDetection: true,
};
const ACTIONS = [
  { type: "terminal/input", data: "make\r" },
  { type: "terminal/commandExecuted", commandId: "1", commandLine: "make", timestamp: 2 },
  { type: "terminal/data", data: "built" },
  { type: "terminal/commandFinished", commandId: "1", exitCode: 0 },
  { type: "terminal/exited", exitCode: 0 },
];

/** Copies of `value`, each with one member, at any depth, replaced by an odd value. */
function mutationsOf(value) {
  if (typeof value !== "object") return [];
  const withMember = (key, member) => Object.assign(structuredClone(value), { [key]: member });
  return Object.keys(value).flatMap((key) =>
    [...ODD_VALUES, ...mutationsOf(value[key])].map((odd) => withMember(key, odd)),
  );
}

/** Uses each of the handle's calls while the host sends these, and returns what they gave. */
async function play(state, actions) {
  const problems = [];
  const { host, server, clock } = await connected({ keepAlive: false, onProblem: (problem) => problems.push(problem) });
  server.handle("subscribe", () => ({ snapshot: { resource: URI, state, fromSeq: server.serverSeq } }));
  server.handle("dispatchAction", () => {});
  const opened = await openTerminal(host, URI);
  if (!opened.ok) return { run: opened, exit: opened, output: { items: [] }, problems };
  const terminal = opened.value;
  const output = reading(terminal.output());
  const calls = Promise.all([terminal.run("make", { timeoutMs: 1_000 }), terminal.waitForExit({ timeoutMs: 1_000 })]);
  await clock.settle();
  let { serverSeq } = server;
  for (const action of actions) server.notify("action", { channel: URI, action, serverSeq: ++serverSeq });
  await clock.advance(1_000);
  const [run, exit] = await calls;
  await host.close();
  return { run, exit, output, problems };
}

test("the scripted terminal works when nothing is odd", async () => {
  expect(await play(STATE, ACTIONS)).toMatchObject({
    run: { value: { output: "built", exitCode: 0 } },
    exit: { value: { exitCode: 0 } },
    output: { items: ["$ a", "built"], finished: true },
  });
});

test.each([
  ["state", mutationsOf(STATE).map((state) => [state, ACTIONS])],
  ["action", ACTIONS.flatMap((action, index) => mutationsOf(action).map((odd) => [STATE, ACTIONS.with(index, odd)]))],
])("no odd member of a terminal's %s makes a call throw, hang or give a value of the wrong type", async (_, cases) => {
  for (const [state, actions] of cases) {
    const { run, exit, output, problems } = await play(state, actions);
    const faults = [
      ...[run.value?.output ?? "", ...output.items].filter((text) => typeof text !== "string"),
      ...[run.value?.exitCode ?? 0, exit.value?.exitCode ?? 0].filter((code) => typeof code !== "number"),
      ...problems.filter(({ detail }) => /listener.* threw/i.test(detail)),
      ...(output.error && output.error.name !== "AhpError" ? [output.error] : []),
    ];
    expect(faults, JSON.stringify({ state, actions })).toEqual([]);
  }
});
