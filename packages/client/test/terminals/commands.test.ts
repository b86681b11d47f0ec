import { openTerminal, unwrap } from "@ahp/client";
import { expect, test } from "vitest";
import { connected, liveTerminal, numberedLines, reading } from "./setup.js";

const started = (commandLine) => ({ type: "terminal/commandExecuted", commandId: "slow", commandLine, timestamp: 1 });
const finished = (exitCode) => ({ type: "terminal/commandFinished", commandId: "slow", exitCode });

/** A terminal whose shell does nothing but what the test emits. Input gets no echo. */
async function scripted(options) {
  const setup = await liveTerminal(options);
  const typed = [];
  setup.server.handle("dispatchAction", ({ action }) => void typed.push(action.data));
  return { ...setup, typed };
}

test("commands run in call order, each with its own output and exit code", async () => {
  const { terminal } = await liveTerminal();
  const results = await Promise.all(
    ["echo héllo 🌍", "false", "echo two", "echo two"].map((line) => terminal.run(line)),
  );
  expect(results.map(unwrap)).toEqual([
    { output: "héllo 🌍\r\n", exitCode: 0 },
    { output: "", exitCode: 1 },
    { output: "two\r\n", exitCode: 0 },
    { output: "two\r\n", exitCode: 0 },
  ]);
});

test("a command that was typed just before is not taken for ours", async () => {
  const { terminal } = await liveTerminal();
  void terminal.write("false\r");
  expect(unwrap(await terminal.run("echo ours"))).toEqual({ output: "ours\r\n", exitCode: 0 });
});

test("a command that ends the shell gives the shell's exit code, and no other can follow", async () => {
  const { terminal } = await liveTerminal();
  const [exit, next] = await Promise.all([terminal.run("exit 3"), terminal.run("true")]);
  expect(unwrap(exit).exitCode).toBe(3);
  expect(next).toMatchObject({ problem: { code: "Conflict" } });
});

test.each(["", "  ", "one\ntwo", "one\r", "tab\t", "\u001b[A"])("%j is refused as a command", async (line) => {
  const { terminal, typed } = await scripted();
  expect(await terminal.run(line)).toMatchObject({ problem: { errors: { commandLine: [expect.any(String)] } } });
  expect(typed).toEqual([]);
});

test("nothing is typed into a running program, nor once the caller has given up", async () => {
  const { terminal, emit, clock, typed } = await scripted();
  emit(started("vi"));
  await clock.settle();
  const abandoned = terminal.run("rm -r build", { timeoutMs: 100 });
  void terminal.run("ls");
  await clock.advance(100);
  expect(await abandoned).toMatchObject({ problem: { code: "Timeout" } });
  expect(typed).toEqual([]);
  emit(finished(0));
  await clock.settle();
  expect(typed).toEqual(["ls\r"]);
});

test("a command may outlast the request timeout, and its output the scrollback", async () => {
  const { terminal, emit, print, clock } = await scripted({ terminalScrollback: 100 });
  const run = terminal.run("ll");
  await clock.settle();
  emit(started("ls -l"));
  print(numberedLines(0, 100));
  await clock.advance(3_600_000);
  emit(finished(2));
  expect(unwrap(await run)).toEqual({ output: numberedLines(0, 100), exitCode: 2 });
});

test.each([
  ["before", 0],
  ["after", 2],
])("a snapshot completes a command whose link was cut %s it started", async (_, cutAt) => {
  const { terminal, emit, print, clock, outage, typed } = await scripted({ server: { replayBufferSize: 0 } });
  const steps = [() => emit(started("make")), () => print("a"), () => print("b"), () => emit(finished(7))];
  const run = terminal.run("make");
  await clock.settle();
  for (const step of steps.slice(0, cutAt)) step();
  await clock.settle();
  await outage(() => steps.slice(cutAt).map((step) => step()));
  expect(unwrap(await run)).toEqual({ output: "ab", exitCode: 7 });
  expect(typed).toEqual(["make\r"]);
});

test("a command whose output was lost fails, and is not run again", async () => {
  const { terminal, emit, clock, outage, typed } = await scripted({ server: { replayBufferSize: 0 } });
  const run = terminal.run("make");
  await clock.settle();
  emit(started("make"));
  await clock.settle();
  await outage(() => emit({ type: "terminal/cleared" }));
  expect(await run).toMatchObject({ problem: { code: "OutcomeUnknown" } });
  expect(typed).toEqual(["make\r"]);
});

test("a rejected command fails", async () => {
  const { terminal, server } = await liveTerminal();
  server.rejectNext("not yours");
  expect(await terminal.run("true")).toMatchObject({ problem: { code: "PolicyRejected" } });
});

test("a shell that does not report its commands is given a moment, and then named as the cause", async () => {
  const { host, server, clock } = await connected();
  const claim = { kind: "client", clientId: "other" };
  server.addChannel("terminal", "plain:/1", { title: "sh", content: [], lifecycle: { status: "running" }, claim });
  const terminal = unwrap(await openTerminal(host, "plain:/1"));
  const early = terminal.run("true");
  await clock.advance(5_000);
  expect(await early).toMatchObject({ problem: { code: "OrchestrationUnavailable" } });
  const late = terminal.run("false");
  await clock.advance(1_000);
  server.emit("plain:/1", { type: "terminal/commandDetectionAvailable" });
  expect(unwrap(await late).exitCode).toBe(1);
});

test("a line for which the shell starts no command fails in the end, and the next one runs", async () => {
  const { terminal, server, clock } = await liveTerminal();
  const swallow = server.handle("dispatchAction", ({ channel, action, clientSeq }, { clientId }) => {
    swallow();
    server.notify("action", { channel, action, serverSeq: server.serverSeq, origin: { clientId, clientSeq } });
  });
  const [swallowed, next] = [terminal.run("echo hi!there"), terminal.run("false")];
  await clock.advance(30_000);
  expect((await swallowed).problem.detail).toContain("started no command");
  expect(unwrap(await next).exitCode).toBe(1);
});

test("a command, the wait for the exit and the output all end when the connection gives up", async () => {
  const { terminal, server, clock } = await liveTerminal({ reconnect: false });
  const output = reading(terminal.output());
  const outcomes = [];
  void terminal.waitForExit().then((outcome) => outcomes.push(outcome));
  server.emit(terminal.uri, { type: "terminal/commandExecuted", commandId: "1", commandLine: "top", timestamp: 1 });
  await clock.settle();
  void terminal.run("echo hi").then((outcome) => outcomes.push(outcome));
  server.goOffline();
  await clock.settle();
  const problem = { code: "RuntimeHostUnavailable" };
  expect([outcomes, output.error]).toMatchObject([[{ problem }, { problem }], problem]);
});

test("a command given offline waits for one that began meanwhile, and does not take its output", async () => {
  const { terminal, outage, emit, print, clock } = await liveTerminal({ server: { replayBufferSize: 0 } });
  let running: unknown;
  await outage(() => {
    running = terminal.run("echo ours");
    emit({ type: "terminal/commandExecuted", commandId: "other", commandLine: "make", timestamp: 1 });
    print("theirs");
  });
  emit({ type: "terminal/commandFinished", commandId: "other", exitCode: 2 });
  await clock.settle();
  expect(await running).toMatchObject({ value: { output: "ours\r\n", exitCode: 0 } });
});

test.each([-1, Number.NaN])("a timeout of %d is refused, and not taken for none", async (timeoutMs) => {
  const { terminal } = await liveTerminal();
  const refused = { problem: { code: "ValidationFailed" } };
  expect(await terminal.waitForExit({ timeoutMs })).toMatchObject(refused);
  expect(await terminal.run("true", { timeoutMs })).toMatchObject(refused);
});
