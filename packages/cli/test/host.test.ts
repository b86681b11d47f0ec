import { chmodSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { ahp, isolate, jsonLines, scratch, served, start } from "./support/cli.js";

const AGENT = ["--", process.execPath, fileURLToPath(new URL("./support/acp-agent.js", import.meta.url))];
const isWindows = process.platform === "win32";

async function hosting(cwd, argv = AGENT, env = {}) {
  const cli = start(["host", ...argv], { cwd, env });
  const stop = () => {
    cli.interrupt();
    return cli.done;
  };
  onTestFinished(stop);
  await Promise.race([cli.err.until("TOKEN is"), cli.done.then(({ stderr }) => Promise.reject(new Error(stderr)))]);
  return { url: cli.out.text.trim(), tokenFile: /TOKEN is in (.*)/.exec(cli.err.text)?.[1], stop };
}

test("a command is served in this folder, is found with no URL, and keeps its sessions, token and port", async () => {
  const cwd = scratch();
  const first = await hosting(cwd);
  const token = readFileSync(first.tokenFile, "utf8").trim();
  expect(first.url).toMatch(/^ws:\/\/127\.0\.0\.1:\d+/);
  expect(first.tokenFile.startsWith(isolate())).toBe(true);
  expect((await ahp(["run", "--local", "Where are you?", "--strict"], { cwd })).stdout).toContain(`In ${cwd} with`);
  expect((await ahp(["sessions", "--url", first.url])).code).toBe(4);
  const { code, stdout, stderr } = await first.stop();
  expect({ code, stderr }).toEqual({
    code: 0,
    stderr: expect.stringMatching(/no sandbox.*ahp chat.*remoteAgentHosts/s),
  });
  expect(stdout + stderr).not.toContain(token);
  expect((await ahp(["hosts"])).stdout).toBe("");

  const second = await hosting(cwd);
  expect(second.url).toBe(first.url);
  const [{ resource }] = jsonLines((await ahp(["sessions", "--json", "--url", second.url, "--token", token])).stdout);
  expect((await ahp(["log", resource])).stdout).toContain(`> Where are you?\n\nIn ${cwd}`);
});

test("--config works in a folder's first session, and only in that session", async () => {
  const cwd = scratch();
  await hosting(cwd);
  const first = await ahp(["run", "go", "--local", "--config", "mode=plan"], { cwd });
  expect(first).toMatchObject({
    stdout: expect.stringContaining("mode plan"),
    stderr: expect.stringContaining("unchecked"),
  });
  expect((await ahp(["run", "go", "--local"], { cwd })).stdout).toContain("mode ask");
});

test("the option that a remedy names can be given to ahp host", async () => {
  const cwd = scratch();
  await hosting(cwd, ["--start-timeout", "0.05", "--", process.execPath, "-e", "process.stdin.resume()"]);
  expect((await ahp(["run", "go", "--local"], { cwd })).stderr).toMatch(/within 0.05 s.*--start-timeout/);
});

test.each(["s3cr3t-token", "s3c"])("no variable that holds the token %s reaches the agent", async (token) => {
  const cwd = scratch();
  const env = { COPIED: `Bearer ${token}`, HARMLESS: "1" };
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
  await hosting(cwd, ["--token", token, ...AGENT], env);
  const { stdout } = await ahp(["run", "go", "--local"], { cwd });
  expect(stdout).toContain("HARMLESS");
  expect(stdout).not.toContain("COPIED");
});

test("a folder has one host, and another folder has its own", async () => {
  const cwd = scratch();
  await hosting(cwd);
  const again = await ahp(["host", ...AGENT], { cwd });
  expect(again).toMatchObject({ code: 1, stderr: expect.stringContaining("Another `ahp host` serves") });
  await hosting(scratch());
  expect(jsonLines((await ahp(["hosts", "--json"])).stdout)).toHaveLength(2);
});

test("a port that is taken is an error if it was asked for, and otherwise is replaced", async () => {
  const cwd = scratch();
  const { url, stop } = await hosting(cwd);
  await stop();
  const { port } = new URL(url);
  await served({}, { port: Number(port) });
  const asked = await ahp(["host", "--port", port, ...AGENT], { cwd });
  expect(asked).toMatchObject({ code: 1, stderr: expect.stringContaining("another --port") });
  expect((await (await hosting(cwd)).stop()).stderr).toContain("The address has changed");
});

describe.skipIf(isWindows)("on POSIX", () => {
  test("the token's file is its owner's alone, may be edited, and is refused once others can read it", async () => {
    const cwd = scratch();
    const { tokenFile, stop } = await hosting(cwd);
    await stop();
    expect(statSync(tokenFile).mode & 0o777).toBe(0o600);
    writeFileSync(tokenFile, "\ufeffmy-own-token\r\n");
    const edited = await hosting(cwd);
    expect((await ahp(["sessions", "--url", edited.url, "--token", "my-own-token"])).code).toBe(0);
    await edited.stop();
    chmodSync(tokenFile, 0o644);
    expect(await ahp(["host", ...AGENT], { cwd })).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("Other users"),
    });
  });

  test.each([
    [[], "gemini, claude"],
    [["--agent", "claude", "--agent", "claude"], "claude"],
    [["--agent", "gemini", "--provider", "mine", ...AGENT], "gemini, mine"],
  ])("with two known agents on the PATH, %j serves %s", async (argv, names) => {
    const PATH = scratch();
    for (const name of ["gemini", "claude-agent-acp"]) writeFileSync(join(PATH, name), "", { mode: 0o755 });
    expect((await (await hosting(scratch(), argv, { PATH })).stop()).stderr).toContain(`Serving ${names} in`);
  });
});

test.each([
  [[], 6, "npm install -g"],
  [["--agent", "codex"], 6, "npm install -g @agentclientprotocol/codex-acp"],
  [["--agent", "gemeni"], 2, "Use one of gemini,"],
  [["--", "no-such-agent"], 6, "no-such-agent is not a program"],
  [["gemini"], 2, "--agent"],
  [["--provider", "mine"], 2, "after --"],
  [["--provider", "my agent", ...AGENT], 2, "provider"],
  [["--max-processes", "many", ...AGENT], 2, "whole number"],
  [["--token", "", ...AGENT], 2, "is empty"],
])("with no known agent installed, host %j exits with %i", async (argv, code, advice) => {
  const result = await ahp(["host", ...argv], { cwd: scratch(), env: { PATH: scratch() } });
  expect(result).toEqual({ code, stdout: "", stderr: expect.stringContaining(advice) });
});
