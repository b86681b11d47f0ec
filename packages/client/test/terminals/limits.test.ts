import { expect, test } from "vitest";
import { liveTerminal } from "./setup.js";

const PIECE = "x".repeat(16_384);

test("a stalled reader of the output is stopped by bytes, long before its count of pieces is reached", async () => {
  const { terminal, print, clock } = await liveTerminal({ eventCapacityBytes: 1_000_000 });
  const output = terminal.output();
  print(...Array(100).fill(PIECE));
  await clock.settle();
  await expect(output.next()).rejects.toMatchObject({
    code: "LimitExceeded",
    message: expect.stringContaining("bytes"),
  });
});

test("a command that prints without end fails, and the next one runs", async () => {
  const { terminal, server, emit, print, clock } = await liveTerminal({ eventCapacityBytes: 1_000_000 });
  const restore = server.handle("dispatchAction", () => {});
  const endless = terminal.run("yes");
  await clock.settle();
  emit({ type: "terminal/commandExecuted", commandId: "yes", commandLine: "yes", timestamp: 1 });
  print(...Array(100).fill(PIECE));
  expect(await endless).toMatchObject({
    problem: { code: "LimitExceeded", remedy: expect.stringContaining("output()") },
  });
  restore();
  emit({ type: "terminal/commandFinished", commandId: "yes" });
  expect(await terminal.run("false")).toMatchObject({ value: { exitCode: 1 } });
});

test.each([{ maxUnsentFrames: 2 }, { maxUnsentBytes: 2_500 }])(
  "commands that wait are limited by %o",
  async (limits) => {
    const { terminal } = await liveTerminal(limits);
    const run = () => terminal.run(`echo ${"x".repeat(1_000)}`).then(({ problem }) => problem?.code);
    expect(await Promise.all([run(), run(), run()])).toEqual([undefined, undefined, "LimitExceeded"]);
    expect(await run()).toBeUndefined();
  },
);
