import { existsSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Secrets } from "../src/output/secrets.js";
import { Recorder } from "../src/transcript/recorder.js";
import { ahp, jsonLines, scratch, served, start } from "./support/cli.js";

test("a transcript holds every frame, in each side's order, and is valid", async () => {
  const { at, host } = await served();
  const frames = [];
  host.onFrame(({ connection, from, message }) => frames.push({ connection, from, message }));
  const cwd = scratch();
  await ahp(["run", "approval", "--yes", "--record", "run.jsonl", ...at], { cwd });
  const recorded = jsonLines(readFileSync(join(cwd, "run.jsonl"), "utf8"));
  for (const side of ["client", "host"]) {
    expect(recorded.filter(({ from }) => from === side)).toEqual(frames.filter(({ from }) => from === side));
  }
  expect(await ahp(["validate", "--strict", "run.jsonl"], { cwd })).toMatchObject({ code: 0, stdout: "" });
});

test("each connection has its own number", async () => {
  const { at, host } = await served();
  const file = join(scratch(), "watch.jsonl");
  const cli = start(["watch", "root", "--record", file, ...at]);
  await cli.out.until("snapshot");
  host.dropConnections();
  await cli.err.until("Reconnected.");
  cli.interrupt();
  await cli.done;
  const requests = jsonLines(readFileSync(file, "utf8")).filter(({ from }) => from === "client");
  expect(requests.map(({ connection, message }) => `${connection} ${message.method}`)).toEqual([
    "1 initialize",
    "2 reconnect",
  ]);
});

test.skipIf(process.platform === "win32")("the file is its owner's alone, even if it replaces another", async () => {
  const { at } = await served();
  const [fresh, old] = ["fresh", "old"].map((name) => join(scratch(), name));
  writeFileSync(old, "earlier", { mode: 0o644 });
  for (const file of [fresh, old]) {
    await ahp(["call", "ping", "--record", file, ...at]);
    expect(statSync(file).mode & 0o777).toBe(0o600);
    expect(jsonLines(readFileSync(file, "utf8"))).toHaveLength(4);
  }
});

test("a path that can't be written fails before anything is sent", async () => {
  const { at, paramsOf } = await served();
  const result = await ahp(["run", "go", "--record", join(scratch(), "no", "file"), ...at]);
  expect(result).toMatchObject({ code: 2, stderr: expect.stringMatching(/^ahp: Can't record.*no such file.*\n$/) });
  expect(paramsOf("initialize")).toEqual([]);
});

test.skipIf(!existsSync("/dev/full"))("a full disk stops the command", async () => {
  const result = await ahp(["run", "go", "--record", "/dev/full", ...(await served()).at]);
  expect(result).toMatchObject({ code: 1, stderr: expect.stringContaining("no space left") });
});

test("a frame that isn't JSON is kept as text, and reported by validate", async () => {
  const cwd = scratch();
  const recorder = new Recorder({ io: { cwd }, secrets: new Secrets() }, "bad.jsonl");
  recorder.add(1, "host", new TextEncoder().encode("{oops\n"));
  recorder.close();
  expect(readFileSync(join(cwd, "bad.jsonl"), "utf8")).toBe('{"connection":1,"from":"host","message":"{oops\\n"}\n');
  expect((await ahp(["validate", "bad.jsonl"], { cwd })).stdout).toBe("bad.jsonl:1: /message must be an object\n");
});
