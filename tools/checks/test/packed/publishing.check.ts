import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { readFiles, readManifests } from "../../src/repository.js";
import { emptyRegistry } from "../registry.js";
import { run, runTool, scratchFolder } from "../support.js";

const WORKSPACE =
  /^((packages\/[^/]+\/)?package\.json|pnpm-workspace\.yaml|\.changeset\/config\.json|tools\/release\/.+)$/;

test("every package runs the script that refuses to publish", () => {
  for (const { name, scripts } of readManifests().values()) {
    expect({ name, prepack: scripts.prepack }).toEqual({ name, prepack: "node ../../tools/release/prepack.js" });
  }
});

test.each([
  ["changeset publish", "."],
  ["pnpm publish --recursive --no-git-checks", "."],
  ["pnpm publish --no-git-checks", "packages/abstractions"],
  ["npm publish", "packages/abstractions"],
])("`%s` in %s fails, says why, and uploads nothing", async (command, where) => {
  const [program, ...args] = command.split(" ");
  const registry = await emptyRegistry();
  onTestFinished(registry.close);
  const folder = scratchFolder({
    ...Object.fromEntries(readFiles(WORKSPACE).map(({ path, text }) => [path, text])),
    "packages/abstractions/dist/index.js": "",
  });
  await run("git", ["init", "--quiet"], folder);
  const env = { CI: "true", npm_config_registry: registry.url, "npm_config_@ahp:registry": registry.url };

  await expect(runTool(program, args, join(folder, where), env)).rejects.toThrow("must not be published");
  expect(registry.requests.filter((request) => !request.startsWith("GET "))).toEqual([]);
});
