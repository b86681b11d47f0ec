import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { newFolder } from "./vscode.js";

/** A new Git repository whose one commit has `a.txt`. */
export async function newRepository(vscode) {
  const folder = await newFolder(vscode);
  const git = (...args) => execFileSync("git", args, { cwd: folder.path, encoding: "utf8" }).trim();
  git("init", "--quiet", "--initial-branch=main");
  git("config", "user.name", "Test");
  git("config", "user.email", "test@example.com");
  git("config", "commit.gpgsign", "false");
  writeFileSync(join(folder.path, "a.txt"), "one\n");
  git("add", ".");
  git("commit", "--quiet", "--message=Start");
  return { ...folder, git };
}
