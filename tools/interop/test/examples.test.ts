import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { openAnnotations, openSession, unwrap, waitFor } from "@ahp/client";
import { expect, onTestFinished, test } from "vitest";
import { COMMIT_MESSAGE, MODEL_ID } from "../src/index.js";
import { connectTo } from "./support/client.js";
import { PIXEL_PNG } from "./support/pixel.js";
import { newRepository } from "./support/repository.js";
import { call, newFolder, newSession, useVsCode } from "./support/vscode.js";

const REPOSITORY = fileURLToPath(new URL("../../..", import.meta.url));
const REVIEW_BOT = "examples/review-bot.ts";
const INBOX = "examples/approvals-inbox.ts";
const ASSISTANT = "examples/assistant/main.ts";

const vscode = useVsCode();

/** Starts a program with none of our variables, which might hold a real token or another host's URL. */
function start(program, ...args) {
  const child = spawn(process.execPath, ["--import", "tsx", program, ...args], {
    cwd: REPOSITORY,
    env: { AHP_URL: vscode.url, AHP_AUTH_TOKEN: "any-token", AHP_MODEL: MODEL_ID },
    stdio: ["pipe", "pipe", "inherit"],
  });
  onTestFinished(() => void child.kill("SIGKILL"));
  const exited = once(child, "exit");
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  return { child, exited, lines, nextLine: async () => (await lines.next()).value };
}

async function outputOf(program, ...args) {
  const { lines, exited } = start(program, ...args);
  let output = "";
  for await (const line of lines) output += `${line}\n`;
  expect(await exited).toEqual([0, null]);
  return output;
}

test.each([REVIEW_BOT, INBOX, ASSISTANT])("%s is under 25 lines, with no cast", async (program) => {
  const source = await readFile(join(REPOSITORY, program), "utf8");
  expect(source.trimEnd().split("\n").length).toBeLessThan(25);
  expect(source).not.toMatch(/ as |\w![.,;)]|@ts-/);
});

test("the review bot prints the turn's diff, annotates the file and commits it", async () => {
  const { uri, git } = await newRepository(vscode);
  const output = await outputOf(REVIEW_BOT, uri, call("edit", { path: "a.txt", old_str: "one", new_str: "TODO" }));
  expect(output).toContain("@@ -1,1 +1,1 @@\n-one\n+TODO\n");
  const branch = git("branch", "--list", "agents/*", "--format=%(refname)");
  expect(git("show", "--format=%s", "--name-only", branch)).toBe(`${COMMIT_MESSAGE}\n\na.txt`);

  const { host } = await connectTo(vscode.url);
  const isTheBots = ({ workingDirectories }) => workingDirectories?.[0]?.startsWith(uri);
  const sessions = unwrap(await waitFor(host.sessions, (all) => all.some(isTheBots)));
  await using session = unwrap(await openSession(host, sessions.find(isTheBots).resource));
  using notes = unwrap(await openAnnotations(session));
  expect(notes.getSnapshot().state.annotations).toMatchObject([{ entries: [{ text: "This still has a TODO." }] }]);
});

test("the inbox follows its policy, and finds a waiting request again after it is killed", async () => {
  const { folder, send } = await newSession(vscode);
  // A handler that waits keeps the turn from pausing, and leaves the answer to the inbox.
  const onConfirm = ({ signal }) => once(signal, "abort");
  const bash = (command) => send(call("bash", { command, description: "Work" }), { onConfirm }).wait();
  const first = start(INBOX);
  expect(unwrap(await bash("mkdir -p build")).status).toBe("completed");

  const waiting = bash("touch made.txt");
  const request = { toolName: "bash", input: "touch made.txt", edits: [] };
  expect(JSON.parse(await first.nextLine())).toEqual(request);
  first.child.kill("SIGKILL");
  await first.exited;
  expect(await readdir(folder.path)).toEqual(["build"]);

  const second = start(INBOX);
  expect(JSON.parse(await second.nextLine())).toEqual(request);
  second.child.stdin.end("yes 1\n");
  expect(unwrap(await waiting).status).toBe("completed");
  expect(await readdir(folder.path)).toEqual(["build", "made.txt"]);
  expect(await second.exited).toEqual([0, null]);
});

test("the assistant's model gets the image, the typed tool's result and the plugin's skill", async () => {
  const photo = join((await newFolder(vscode)).path, "photo.png");
  await writeFile(photo, PIXEL_PNG);
  expect(await outputOf(ASSISTANT, photo, call("weather", { city: "Oslo" }))).toContain('{"city":"Oslo","celsius":21}');
  expect(JSON.stringify(vscode.model.lastConversation).includes("data:image/png;base64,")).toBe(true);
  await outputOf(ASSISTANT, photo, call("skill", { skill: "packing-list" }));
  expect(JSON.stringify(vscode.model.lastConversation).includes("at most ten things")).toBe(true);
});
