import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { detectManager } from "../../release/package-managers.js";
import { repository } from "../src/repository.js";
import { run, scratchFolder } from "./support.js";

const script = join(repository, "tools/release/install-into.js");

test.each([
  ["no folder", [], {}, "Usage: npm run install-into"],
  ["an unknown package", [".", "clinet"], {}, 'There is no package "clinet". Choose from abstractions'],
  ["a folder of the repository", [join(repository, "docs")], {}, "is inside this repository"],
  ["two lockfiles", ["."], { "pnpm-lock.yaml": "", "yarn.lock": "" }, "has files of pnpm and yarn. Choose one"],
  ["an unknown package manager", [".", "--package-manager", "deno"], {}, 'Cannot install with "deno"'],
  ["a package manager that is not installed", ["."], { "bun.lock": "" }, "needs bun. Install it, or use --pack-only"],
  ["a broken package.json", ["."], { "package.json": "{" }, "Cannot read"],
])("the install command refuses %s before it writes anything", async (_what, args, files, message) => {
  const folder = scratchFolder(files);
  const env = { INIT_CWD: folder, PATH: "" };
  await expect(run(process.execPath, [script, ...args], repository, env)).rejects.toThrow(message);
  expect(readdirSync(folder)).toEqual(Object.keys(files));
});

test.each([
  ["nothing", {}, "npm"],
  ["a pnpm lockfile", { "app/pnpm-lock.yaml": "" }, "pnpm"],
  ["a Yarn lockfile", { "app/yarn.lock": "" }, "yarn"],
  ["Bun's binary lockfile", { "app/bun.lockb": "" }, "bun"],
  [
    "a field and a stale lockfile",
    { "app/package.json": { packageManager: "yarn@4.1.0" }, "app/bun.lock": "" },
    "yarn",
  ],
  ["a byte order mark", { "app/package.json": '\uFEFF{\r\n"packageManager": "pnpm@10.0.0"}' }, "pnpm"],
  ["a pnpm workspace around it", { "pnpm-workspace.yaml": "" }, "pnpm"],
  ["a Bun workspace around it", { "package.json": { workspaces: ["app"] }, "bun.lock": "" }, "bun"],
  ["its own lockfile inside a workspace", { "pnpm-workspace.yaml": "", "app/package-lock.json": "" }, "npm"],
  ["an unrelated project around it", { "package.json": {}, "yarn.lock": "" }, "npm"],
])("the package manager of a project with %s is found", (_what, files, manager) => {
  expect(detectManager(join(scratchFolder(files), "app"))).toBe(manager);
});
