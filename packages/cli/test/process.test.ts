import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Readable } from "node:stream";
import { fileURLToPath } from "node:url";
import { describe, expect, onTestFinished, test } from "vitest";
import { busy, capture, isolate, jsonLines, scratch, served } from "./support/cli.js";

const bin = fileURLToPath(new URL("../dist/bin.js", import.meta.url));
const isWindows = process.platform === "win32";

function launch(command, ...argv) {
  const child = spawn(command, argv, {
    env: { PATH: process.env.PATH, AHP_DATA_DIR: isolate(), VSCODE_PORTABLE: isolate() },
  });
  onTestFinished(() => void child.kill("SIGKILL"));
  const [out, err] = [capture(child.stdout), capture(child.stderr)];
  const done = once(child, "close").then(([code]) => ({ code, stdout: out.text, stderr: err.text }));
  return { child, out, done };
}

const built = (...argv) => launch(process.execPath, bin, ...argv);

test("the built command streams a turn, and exits though its input is open", async () => {
  expect(await built("run", "hi").done).toMatchObject({ code: 0, stdout: "Hello from the test agent. You said: hi\n" });
});

test.skipIf(isWindows)("a pipe that is not read gets a warning, and is left for the next reader", async () => {
  const { done } = launch("sh", "-c", 'echo next | { "$0" "$1" run hi; cat; }', process.execPath, bin);
  expect(await done).toMatchObject({
    stdout: expect.stringMatching(/hi\nnext\n$/),
    stderr: expect.stringContaining("not read"),
  });
});

test.skipIf(isWindows)("with a pipe to read the prompt from, --local's word is not guessed to be one", async () => {
  const { done } = launch("sh", "-c", 'echo hi | "$0" "$1" run --local "Build agent"', process.execPath, bin);
  expect(await done).toMatchObject({ code: 2, stderr: expect.stringContaining("before --local") });
});

test("--help loads no library but the parser, and only `host` loads the host's", async () => {
  const hook = `export const load = (url, context, next) => (process._rawDebug(url), next(url, context))`;
  const register = `import { register } from "node:module"; register(${JSON.stringify(`data:text/javascript,${hook}`)})`;
  const loadedBy = async (...argv) => {
    const { stderr } = await launch(process.execPath, "--import", `data:text/javascript,${register}`, bin, ...argv)
      .done;
    return [...new Set(stderr.match(/(?<=^file:.*\/(node_modules|packages)\/)[\w-]+(?=\/)/gm))].sort();
  };
  expect(await loadedBy("--help")).toEqual(["cli", "commander"]);
  const forSessions = await loadedBy("sessions");
  expect(forSessions).toContain("client");
  expect(forSessions.filter((name) => /host|sqlite|acp|marked/.test(name))).toEqual([]);
});

test("a failure is its exit code and one line", async () => {
  const { at, server } = await served();
  await server.close();
  expect(await built("sessions", ...at).done).toMatchObject({ code: 3, stderr: expect.stringMatching(/^ahp: .*\n$/) });
});

test("long output is all written before the exit", async () => {
  const { at, host } = await served();
  host.handle("big", () => "x".repeat(2_000_000));
  expect((await built("call", "big", ...at).done).stdout).toHaveLength(2_000_003);
});

test.skipIf(isWindows)("Ctrl-C cancels the turn, and leaves a whole transcript", async () => {
  const { at } = await busy();
  const file = join(scratch(), "run.jsonl");
  const { child, out, done } = built("run", "go", "--record", file, ...at);
  await out.until("Working");
  child.kill("SIGINT");
  expect((await done).code).toBe(130);
  const cancellations = jsonLines(readFileSync(file, "utf8")).filter(
    ({ message }) => message.params?.action?.type === "chat/turnCancelled",
  );
  expect(cancellations.map(({ from }) => from)).toEqual(["client", "host"]);
});

test("a closed pipe cancels the turn, quietly", async () => {
  const { at, dispatched } = await busy();
  const { child, done } = built("run", "go", ...at);
  child.stdout.destroy();
  expect(await done).toMatchObject({ code: 141, stderr: expect.stringMatching(/^Session: \S+\n$/) });
  expect(dispatched("chat/turnCancelled")).toHaveLength(1);
});

test("validate reads more than its heap could hold", async () => {
  const params = { channel: "ahp-root://", _meta: { padding: "x".repeat(10_000) } };
  const request = (id) => ({ from: "client", message: { jsonrpc: "2.0", id, method: "ping", params } });
  const { child, done } = launch(process.execPath, "--max-old-space-size=48", bin, "validate", "-");
  Readable.from(Array(10_000).keys())
    .map((id) => `${JSON.stringify(request(id))}\n`)
    .pipe(child.stdin);
  expect(await done).toMatchObject({ code: 0, stderr: expect.stringContaining("10000 messages, no faults") });
});

// Node can't open a pseudo-terminal, and Python can.
describe.skipIf(isWindows || spawnSync("python3", ["-c", "import pty"]).status !== 0)("on a real terminal", () => {
  const PTY = "import os, pty, sys; sys.exit(os.WEXITSTATUS(pty.spawn(sys.argv[1:])))";

  test.each([
    ['exec "$0" "$1" run approval', "y\r", 0, "was approved"],
    ['echo approval | "$0" "$1" run', "y\r", 0, "was approved"],
    ['exec "$0" "$1" run approval', "\x04", 0, "was denied"],
    ['exec "$0" "$1" run approval', "\x03", 130, "Cancelled."],
  ])("%s takes the keys %j", async (script, keys, code, outcome) => {
    const { child, out, done } = launch("python3", "-c", PTY, "sh", "-c", script, process.execPath, bin);
    await out.until("Run this tool? [y/N]");
    child.stdin.write(keys);
    expect(await done).toMatchObject({ code, stdout: expect.stringContaining(outcome) });
  });
});
