import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { listFiles, readManifests, repository } from "../../src/repository.js";
import { run, runTool, scratchFolder, writeFiles } from "../support.js";

/** What a tarball should hold, worked out from the sources alone. */
function expectedFiles(folder) {
  const under = (prefix) => listFiles().flatMap((path) => (path.startsWith(prefix) ? path.slice(prefix.length) : []));
  const built = under(`packages/${folder}/src/`).flatMap((file) =>
    /(?<!\.d)\.ts$/.test(file) ? [file.replace(/ts$/, "js"), file.replace(/ts$/, "d.ts")] : file,
  );
  const schemas = folder === "serializer-ajv" ? under("schema/").map((file) => `schema/${file}`) : [];
  const changelog = under(`packages/${folder}/`).filter((file) => file === "CHANGELOG.md");
  return [
    "LICENSE",
    "README.md",
    "package.json",
    ...changelog,
    ...[...built, ...schemas].map((file) => `dist/${file}`),
  ];
}

test.each([...readManifests()])("the tarball of %s holds what it should, and passes publint and attw", async (name) => {
  const folder = join(repository, "packages", name);
  const tarball = join(scratchFolder(), "package.tgz");
  writeFiles(folder, { "dist/left-over.js": "" });
  onTestFinished(() => rmSync(join(folder, "dist/left-over.js"), { force: true }));
  await run("pnpm", ["pack", "--out", tarball], folder);

  const files = (await run("tar", ["-tzf", tarball])).trim().split("\n");
  expect(files.map((file) => file.replace("package/", "")).sort()).toEqual(expectedFiles(name).sort());
  const manifest = await run("tar", ["-xzOf", tarball, "package/package.json"]);
  expect(manifest).not.toContain("workspace:");
  expect(JSON.parse(manifest)).toMatchObject({ type: "module", sideEffects: false, license: "MIT" });
  expect(Object.keys(JSON.parse(manifest).exports).join()).not.toContain("*");

  await runTool("publint", ["run", tarball, "--strict"], folder);
  await runTool("attw", [tarball, "--profile", "esm-only"], folder);
});
