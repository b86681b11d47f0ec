import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { repository } from "../src/repository.js";
import { run, scratchFolder } from "./support.js";

const script = join(repository, "tools/release/install-into.js");

test.each([
  ["no folder", [], {}, "Usage: npm run install-into"],
  ["an unknown package", [".", "clinet"], {}, 'There is no package "clinet". Choose from abstractions'],
  ["a folder of the repository", [join(repository, "docs")], {}, "is inside this repository"],
  ["a pnpm project", ["."], { "pnpm-lock.yaml": "" }, "installs with npm only"],
  ["a broken package.json", ["."], { "package.json": "{" }, "Cannot read"],
])("the install command refuses %s before it writes anything", async (_what, args, files, message) => {
  const folder = scratchFolder(files);
  await expect(run(process.execPath, [script, ...args], repository, { INIT_CWD: folder })).rejects.toThrow(message);
  expect(readdirSync(folder)).toEqual(Object.keys(files));
});
