import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { repository } from "../src/repository.js";
import { run, scratchFolder } from "./support.js";

const prepack = (folder) => run(process.execPath, [join(repository, "tools/release/prepack.js")], folder);

test("packing removes the output of a source file that is gone, and nothing else", async () => {
  const kept = ["copied.js", "hook.js", "kept.d.ts", "kept.js", "kept.js.map", "schema.json", "shared.js"];
  const built = [...kept, "gone.js", "gone.js.map", "gone.d.ts"].map((file) => `dist/${file}`);
  const paths = ["src/kept.ts", "src/hook.tsx", "src/copied.js", ...built];
  const folder = scratchFolder(Object.fromEntries(paths.map((path) => [path, ""])));
  await prepack(folder);
  expect(readdirSync(join(folder, "dist")).sort()).toEqual(kept);
});

test("a package that is not built cannot be packed", async () => {
  await expect(prepack(scratchFolder())).rejects.toThrow("is not built");
});
