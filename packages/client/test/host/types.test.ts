import { spawnSync } from "node:child_process";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";

test("the compiler allows only the actions that a client may send on that kind of channel", () => {
  const compiler = createRequire(import.meta.url).resolve("typescript/bin/tsc");
  const run = spawnSync(process.execPath, [compiler], { cwd: fileURLToPath(new URL("consumer", import.meta.url)) });
  expect([String(run.stdout), run.status]).toEqual(["", 0]);
});
