import { openTerminal, unwrap } from "@ahp/client";
import { describe, expect, test } from "vitest";
import { liveTerminal } from "./setup.js";

/**
 * A terminal over a link with latency, whose shell takes a while to start each line, prints it, and exits with its
 * length. Like bash, it starts nothing for a line with a `!`, and reports only a line's first command, with the alias `ll` expanded.
 */
async function slowShell({ latencyMs = 100, startMs = 300, ...options } = {}) {
  const setup = await liveTerminal(options);
  const { server, clock, terminal, emit, print } = setup;
  const entered = [];
  let count = 0;
  const execute = (line) => {
    const commandId = `${++count}`;
    const commandLine = line.split(";")[0].replace(/^ll/, "ls -l");
    emit({ type: "terminal/commandExecuted", commandId, commandLine, timestamp: clock.now() });
    print(line);
    emit({ type: "terminal/commandFinished", commandId, exitCode: line.length });
  };
  let unfinished = "";
  server.addChannel("terminal", "spare:/1", server.stateOf(terminal.uri));
  /** Takes input as the host would, from this client or, with no origin, from another. */
  const enter = (data, origin) => {
    // An action on a channel that nobody holds uses up a sequence number, which the echo can then have.
    server.emit("spare:/1", { type: "terminal/titleChanged", title: data });
    const action = { type: "terminal/input", data };
    server.notify("action", { channel: terminal.uri, action, serverSeq: server.serverSeq, origin });
    const lines = (unfinished + data).replace("\x03", "").split("\r");
    unfinished = lines.pop();
    for (const line of lines) {
      entered.push(line);
      if (!line.includes("!")) clock.setTimer(startMs, () => execute(line));
    }
  };
  server.handle("dispatchAction", ({ action, clientSeq }, { clientId }) => enter(action.data, { clientId, clientSeq }));
  server.delay(latencyMs);
  const settled = async (promise) => {
    await clock.advance(40_000);
    return promise;
  };
  return { ...setup, entered, enter, execute, settled };
}

const resultOf = (line) => ({ ok: true, value: { output: line, exitCode: line.length } });

describe.each([
  ["echo one", "echo one two; (exit 7)"],
  ["echo one; sleep 0", "echo one"],
  ["echo one", "echo one; false"],
  ["ll", "ls -l /tmp"],
  ["ll; true", "ll /tmp"],
])("after %j, the command %j gives its own result", (first, second) => {
  test.each([50, 150, 250])("when the first timed out after %i ms", async (timeoutMs) => {
    const { terminal, clock, settled } = await slowShell();
    const abandoned = terminal.run(first, { timeoutMs });
    await clock.advance(timeoutMs);
    expect(await abandoned).toMatchObject({ problem: { code: "Timeout" } });
    expect(await settled(terminal.run(second))).toEqual(resultOf(second));
  });

  test("when the first was aborted, and its handle released", async () => {
    const { terminal, host, clock, settled } = await slowShell({ startMs: 2_000 });
    const abort = new AbortController();
    void terminal.run(first, { signal: abort.signal });
    await clock.advance(1);
    abort.abort();
    terminal.release();
    const result = openTerminal(host, terminal.uri).then((other) => unwrap(other).run(second));
    expect(await settled(result)).toEqual(resultOf(second));
  });

  test("when the first was interrupted too late", async () => {
    const { terminal, clock, settled } = await slowShell();
    void terminal.run(first, { timeoutMs: 50 });
    await clock.advance(50);
    void terminal.write("\x03");
    expect(await settled(terminal.run(second))).toEqual(resultOf(second));
  });

  test("when the first was written, key by key", async () => {
    const { terminal, settled } = await slowShell();
    for (const key of `${first}\r`) void terminal.write(key);
    expect(await settled(terminal.run(second))).toEqual(resultOf(second));
  });

  test("when another client typed the first just before, unseen as yet", async () => {
    const { terminal, enter, settled } = await slowShell();
    enter(`${first}\r`);
    expect(await settled(terminal.run(second))).toEqual(resultOf(second));
  });

  test("when another handle runs the first at the same time", async () => {
    const { terminal, host, settled } = await slowShell();
    const other = unwrap(await settled(openTerminal(host, terminal.uri)));
    expect(await settled(Promise.all([other.run(first), terminal.run(second)]))).toEqual([first, second].map(resultOf));
  });
});

test("the same line, run again after a timeout, gives the second command's result", async () => {
  const { terminal, server, clock } = await liveTerminal();
  server.delay(100);
  void terminal.run("false", { timeoutMs: 50 });
  await clock.advance(50);
  let commandsAtEnd = 0;
  void terminal.run("false").then(() => {
    commandsAtEnd = terminal.getSnapshot().state.content.filter(({ type }) => type === "command").length;
  });
  await clock.advance(2_000);
  expect(commandsAtEnd).toBe(2);
});

describe("when the news of a command's start waits behind a slow frame", () => {
  const options = { startMs: 40_000, keepAlive: false };

  test("its run gives its result", async () => {
    const { terminal, slowFrame, settled } = await slowShell(options);
    const result = terminal.run("echo one");
    await slowFrame(40_000);
    expect(await settled(result)).toEqual(resultOf("echo one"));
  });

  test.each([
    ["was abandoned", ({ terminal }) => void terminal.run("echo one", { timeoutMs: 150 })],
    ["is another client's", ({ enter }) => enter("echo one\r")],
  ])("and it %s, the next run gives its own result", async (_, enterFirst) => {
    const shell = await slowShell(options);
    enterFirst(shell);
    await shell.clock.advance(500);
    const result = shell.terminal.run("echo one two");
    await shell.slowFrame(39_500);
    expect(shell.entered).toEqual(["echo one"]);
    await shell.slowFrame(42_000);
    expect(await result).toEqual(resultOf("echo one two"));
  });
});

test("nothing is typed while an abandoned line may still start and read it", async () => {
  const { terminal, clock, entered } = await slowShell({ startMs: 10_000 });
  void terminal.run("cat", { timeoutMs: 50 });
  void terminal.run("secret");
  await clock.advance(9_000);
  expect(entered).toEqual(["cat"]);
});

test("an abandoned line that starts no command holds the next up only for a while", async () => {
  const { terminal, settled } = await slowShell();
  void terminal.run("true!", { timeoutMs: 50 });
  expect(await settled(terminal.run("true"))).toEqual(resultOf("true"));
});

test("a line that a program read is not waited for by a command that is unlike it, nor taken for one that is", async () => {
  const { terminal, emit, enter, clock, entered, settled } = await slowShell();
  emit({ type: "terminal/commandExecuted", commandId: "cat", commandLine: "cat", timestamp: 1 });
  enter("ls!\r");
  emit({ type: "terminal/commandFinished", commandId: "cat" });
  await clock.advance(100);
  const alike = terminal.run("ls", { timeoutMs: 1_000 });
  const unlike = terminal.run("ll");
  await clock.advance(1_200);
  expect({ alike: (await alike).problem.code, entered }).toEqual({ alike: "Timeout", entered: ["ls!", "ll"] });
  expect(await settled(unlike)).toEqual(resultOf("ll"));
});

test("a command after a long paste gives its own result", async () => {
  const { terminal, enter, clock, settled } = await slowShell();
  enter(Array.from({ length: 100 }, (_, index) => `ll ${index}\r`).join(""));
  await clock.advance(100);
  expect(await settled(terminal.run("ll"))).toEqual(resultOf("ll"));
});

test("a stranger's command in a snapshot is not taken for one whose input was lost", async () => {
  const { terminal, server, clock, outage, execute, settled } = await slowShell({
    latencyMs: 0,
    server: { replayBufferSize: 0 },
  });
  server.handle("dispatchAction", () => {});
  const result = terminal.run("make");
  await clock.settle();
  await outage(() => execute("rm -r build"));
  expect(await settled(result)).toMatchObject({ problem: { code: "OutcomeUnknown" } });
});
