import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { filesChangedBy } from "../src/changed-files.js";
import { scratchFolder, writeFiles } from "./support.js";

test("added, altered and removed files are named, but not ignored ones or those written again as they were", () => {
  const root = scratchFolder({ ".gitignore": "ignored", altered: "1", removed: "1", same: "1" });
  execFileSync("git", ["init", "--quiet"], { cwd: root });
  execFileSync("git", ["add", "."], { cwd: root });
  const generate = () => {
    writeFiles(root, { added: "2", altered: "2", ignored: "2", same: "1" });
    rmSync(join(root, "removed"));
  };
  expect(filesChangedBy(generate, root)).toEqual(["added", "altered", "removed"]);
});
