import { createTerminal, openTerminal, unwrap } from "@ahp/client";
import { expect, test } from "vitest";
import { connected, liveTerminal, reading } from "./setup.js";

test("a new terminal is claimed by this client, and has the options it was given", async () => {
  const { host } = await connected();
  const terminal = unwrap(await createTerminal(host, { uri: "my-terminal:/1", name: "build", cols: 120, rows: 40 }));
  expect(terminal.uri).toBe("my-terminal:/1");
  expect(terminal.getSnapshot()).toMatchObject({
    status: "live",
    state: { title: "build", cols: 120, rows: 40, claim: { kind: "client", clientId: host.clientId } },
  });
});

test("a terminal that does not exist cannot be opened, and is not held", async () => {
  const { host } = await connected();
  expect(await openTerminal(host, "ahp-terminal:/none")).toMatchObject({ problem: { code: "NotFound" } });
  expect(host.subscriptions).not.toContain("ahp-terminal:/none");
});

test("a terminal whose creation is given up midway is not left running", async () => {
  const { host, server, clock } = await connected();
  const abort = new AbortController();
  server.onFrame(({ message }) => message.method === "subscribe" && abort.abort());
  const created = await createTerminal(host, { uri: "ahp-terminal:/1", signal: abort.signal });
  await clock.settle();
  expect(created).toMatchObject({ problem: { code: "Cancelled" } });
  expect(server.stateOf("ahp-terminal:/1")).toBeUndefined();
});

test("resizing reaches the host, and a size that makes no sense does not", async () => {
  const { terminal, server } = await liveTerminal();
  unwrap(await terminal.resize(100, 30));
  for (const cols of [0, -1, 1.5, Number.NaN]) {
    expect(await terminal.resize(cols, 30)).toMatchObject({ problem: { code: "ValidationFailed" } });
  }
  expect(server.stateOf(terminal.uri)).toMatchObject({ cols: 100, rows: 30 });
});

test("the exit code is there both before and after the exit", async () => {
  const { terminal } = await liveTerminal();
  const exit = terminal.waitForExit();
  unwrap(await terminal.write("exit 3\r"));
  expect(unwrap(await exit)).toEqual({ exitCode: 3 });
  expect(unwrap(await terminal.waitForExit())).toEqual({ exitCode: 3 });
});

test("a wait for the exit can be timed out or aborted, and leaves no timer", async () => {
  const { terminal, clock } = await liveTerminal({ keepAlive: false });
  await clock.advance(60_000);
  const abort = new AbortController();
  const waits = [
    terminal.waitForExit({ timeoutMs: 10 }),
    terminal.waitForExit({ signal: abort.signal, timeoutMs: 99 }),
  ];
  abort.abort();
  await clock.advance(10);
  expect((await Promise.all(waits)).map(({ problem }) => problem.code)).toEqual(["Timeout", "Cancelled"]);
  expect(clock.pendingTimers).toBe(0);
});

test("releasing ends this handle's calls, and leaves the terminal and other handles alone", async () => {
  const { terminal, host, clock } = await liveTerminal();
  const other = unwrap(await openTerminal(host, terminal.uri));
  const output = reading(terminal.output());
  const exit = terminal.waitForExit();
  terminal.release();
  await clock.settle();
  expect(output.finished).toBe(true);
  expect(await exit).toMatchObject({ problem: { code: "Cancelled" } });
  expect(await terminal.run("true")).toMatchObject({ problem: { code: "Cancelled" } });
  expect(unwrap(await other.run("true")).exitCode).toBe(0);
});

test.each(["spec", "vscode"])("deleting removes the terminal and finishes its output (%s)", async (habits) => {
  const { terminal, server, clock } = await liveTerminal({ server: { habits } });
  const output = reading(terminal.output());
  unwrap(await terminal.delete());
  await clock.settle();
  expect(server.stateOf(terminal.uri)).toBeUndefined();
  expect(output).toMatchObject({ finished: true, error: undefined });
});

test("a terminal whose creation is given up on is not left running", async () => {
  const { host, server, clock } = await connected();
  server.delay(100);
  const creating = createTerminal(host, { timeoutMs: 50 });
  await clock.advance(500);
  expect(await creating).toMatchObject({ problem: { code: "Timeout" } });
  expect(host.root.getSnapshot().state.terminals).toEqual([]);
});

test.each([Symbol.dispose, Symbol.asyncDispose])(
  "%s releases the handle's channel and leaves the shell",
  async (dispose) => {
    const { terminal, server } = await liveTerminal();
    expect(terminal.channel).toMatchObject({ kind: "terminal", uri: terminal.uri });
    await terminal[dispose]();
    expect(terminal.channel.getSnapshot().status).toBe("ended");
    expect(server.stateOf(terminal.uri)).toBeDefined();
  },
);
