import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { unwrap } from "@ahp/client";
import { publishHost } from "@ahp/transport-ws/discovery";
import { expect, test } from "vitest";
import { isolate, jsonLines, start } from "../../../packages/cli/test/support/cli.js";
import { onScreen } from "../../../packages/cli/test/support/terminal.js";
import { GREETING, MODEL_ID } from "../src/index.js";
import { newRepository } from "./support/repository.js";
import { call, newFolder, useVsCode } from "./support/vscode.js";

const vscode = useVsCode();
const env = { AHP_AUTH_TOKEN: "any-token", NO_COLOR: "1" };
const at = () => ["--strict", "--timeout", "60", "--url", vscode.url];
const launch = (argv, options = {}) => start([...argv, ...at()], { env, ...options });
const bash = (command) => call("bash", { command, description: "Run it" });

async function ahp(argv, options) {
  const result = await launch(argv, options).done;
  expect(result.code, result.stderr).toBe(0);
  return result;
}

async function run(cwd, prompt, ...flags) {
  const { stdout, stderr } = await ahp(["run", prompt, "--yes", "--model", MODEL_ID, ...flags], { cwd });
  return { stdout, id: /Session: \w+:\/(.{8})/.exec(stderr)[1] };
}

test("hosts lists the host, and models finds it with no URL", async () => {
  unwrap(await publishHost({ url: vscode.url, token: "unused-token", label: "Real", dataDir: isolate() }));
  expect((await start(["hosts"]).done).stdout).toContain("Real");
  const { stdout } = await start(["models", "--json", "--timeout", "60"], { env }).done;
  expect(jsonLines(stdout).map(({ id }) => id)).toContain(MODEL_ID);
});

test("--continue and --attach add to a session, which log prints and diff turns into a patch", async () => {
  const { path, git } = await newRepository(vscode);
  const cwd = join(path, "below");
  mkdirSync(cwd);
  const { id } = await run(cwd, bash("echo two >> ../a.txt; head -c 99 /dev/zero > 'b c.bin'"));
  // The mock model obeys the attachment only if it has been given it.
  const input = bash("echo attached");
  const second = await ahp(["run", "Do this", "--continue", "--yes", "--attach", "-"], { cwd, input });
  expect(second).toMatchObject({
    stdout: expect.stringContaining("Result: attached"),
    stderr: expect.stringContaining(id),
  });
  expect((await ahp(["log", id])).stdout).toMatch(/^> CALL bash.*\n> Do this\n> Attached: stdin\n.*Result: attached/s);

  const { stdout: patch } = await ahp(["diff", id]);
  git("stash", "--include-untracked");
  execFileSync("git", ["apply"], { cwd: path, input: patch });
  expect(readFileSync(join(path, "a.txt"), "utf8")).toBe("one\ntwo\n");
  expect(readFileSync(join(cwd, "b c.bin"))).toEqual(Buffer.alloc(99));
});

test("rm warns of a worktree's uncommitted work, and then removes the session", async () => {
  const { path } = await newRepository(vscode);
  const { id } = await run(path, bash("echo draft > new.txt"), "--config", "isolation=worktree");
  expect((await run(path, "Hello", "--continue")).id).toBe(id);
  const refused = await launch(["rm", id]).done;
  expect(refused).toMatchObject({ code: 2, stderr: expect.stringContaining("uncommitted work in 1 file") });
  expect((await ahp(["diff", id, "--uncommitted"])).stdout).toContain("+++ b/new.txt\n@@ -0,0 +1,1 @@\n+draft\n");
  await ahp(["rm", id, "--yes"]);
  expect((await launch(["log", id]).done).code).toBe(5);
});

test("an edit outside the folder shows as a diff, and inbox approves it by id", async () => {
  const [{ path: cwd }, outside] = [await newFolder(vscode), await newFolder(vscode)];
  const file = join(outside.path, "note.txt");
  const prompt = call("create", { path: file, file_text: "first\n" });
  const asking = launch(["run", prompt, "--model", MODEL_ID], { cwd, terminal: true });
  await asking.err.until("Run this tool?");
  expect(asking.err.text).toContain(`  | Creates ${file}\n  | @@ -0,0 +1,1 @@\n  | +first\n`);
  const [{ id }] = jsonLines((await ahp(["inbox", "--json"])).stdout);
  expect((await ahp(["inbox", "show", id])).stdout).toContain("+first\n");
  expect(existsSync(file)).toBe(false);
  await ahp(["inbox", "approve", id, "--option", "allow-once"]);
  expect(await asking.done).toMatchObject({ code: 0, stderr: expect.stringContaining("no longer open") });
  expect(readFileSync(file, "utf8")).toBe("first\n");
});

test("run --yes approves what a subagent asks, and log shows its chat", async () => {
  const { path } = await newFolder(vscode);
  const task = { name: "helper", description: "Delegate", agent_type: "general-purpose", mode: "sync" };
  const { id } = await run(path, call("task", { ...task, prompt: bash("touch made.txt") }));
  expect(existsSync(join(path, "made.txt"))).toBe(true);
  expect((await ahp(["log", id])).stdout).toMatch(/=== Chat 2, a subagent's.*\] touch made\.txt/s);
});

test("chat streams, asks a question, cancels on Ctrl-C, and goes on", async () => {
  const chat = onScreen(["chat", "--model", MODEL_ID, ...at()], { env, cwd: (await newFolder(vscode)).path });
  await chat.shows(/\n>$/);
  chat.type(`${call("ask_user", { question: "Tea or coffee?", choices: ["tea", "coffee"] })}\r`);
  await chat.shows("Answer (");
  chat.type("2\r");
  await chat.shows(/Result:.*coffee.*\n\n>$/s);
  const finish = vscode.model.holdCounting();
  chat.type("COUNT\r");
  await chat.shows(/\n1.*\nWorking…/);
  chat.type("\x03");
  await chat.shows("Cancelled.");
  finish();
  chat.type("Hello\r");
  await chat.shows(`${GREETING}\n\n>`);
  chat.type("\x04");
  expect((await chat.done).code).toBe(0);
});
