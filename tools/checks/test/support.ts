import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { execa } from "execa";
import { onTestFinished } from "vitest";
import { repository } from "../src/repository.js";

export function writeFiles(folder, files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), typeof content === "string" ? content : JSON.stringify(content));
  }
}

/** A folder outside the repository that lasts as long as the test. */
export function scratchFolder(files = {}) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "ahp check ")));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  writeFiles(folder, files);
  return folder;
}

/** Resolves with standard output, or rejects with all that the program printed. */
export async function run(program, args, cwd, env = {}) {
  const { stdout } = await execa(program, args, { cwd, env, stdin: "ignore", stripFinalNewline: false });
  return stdout;
}

/** Runs a program that is installed for the workspace's root or for these checks. */
export function runTool(name, args, cwd, env = {}) {
  const folders = [repository, join(repository, "tools/checks")].map((folder) => join(folder, "node_modules/.bin"));
  return run(name, args, cwd, { ...env, PATH: [...folders, process.env.PATH].join(delimiter) });
}
