import { readFileSync } from "node:fs";
import { basename, join, posix } from "node:path";
import { describe, expect, inject, test } from "vitest";
import { listFiles, repository } from "../../src/repository.js";
import { run, runTool } from "../support.js";
import { fullProject } from "./project.js";

const packed = inject("packed");
const COMPILED = /(?<!\.d)\.tsx?$/;
const under = (prefix) => listFiles().flatMap((path) => (path.startsWith(prefix) ? path.slice(prefix.length) : []));

/** The modules of the packages whose source files are joined. Every other package has a module for each file. */
const JOINED = { client: ["index.js", "node/index.js", "shared.js"], reducers: ["index.js"] };

const sourcesOf = (folder) => under(`packages/${folder}/src/`).filter((file) => COMPILED.test(file));
const modulesOf = (folder) => JOINED[folder] ?? sourcesOf(folder).map((file) => file.replace(COMPILED, ".js"));

/** What a tarball should hold, worked out from the sources alone. */
function expectedFiles(folder) {
  const built = [
    ...under(`packages/${folder}/src/`).map((file) => file.replace(COMPILED, ".d.ts")),
    ...modulesOf(folder).flatMap((file) => [file, `${file}.map`]),
  ];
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

describe.each(packed.tarballs)("the tarball of $name", ({ name, file }) => {
  const folder = basename(name);
  const readInstalled = (path) => readFileSync(join(packed.project, "node_modules", name, path), "utf8");

  test("holds what it should", async () => {
    const files = (await run("tar", ["-tzf", file], packed.folder)).trim().split(/\r?\n/);
    expect(files.map((each) => each.replace("package/", "")).sort()).toEqual(expectedFiles(folder).sort());
    const manifest = readInstalled("package.json");
    expect(manifest).not.toContain("workspace:");
    expect(JSON.parse(manifest)).toMatchObject({ type: "module", sideEffects: false, license: "MIT" });
    expect(Object.keys(JSON.parse(manifest).exports).join()).not.toContain("*");
  });

  test("has a source map for each module, with the source in it", () => {
    for (const module of modulesOf(folder)) {
      const built = `dist/${module}`;
      const [, url] = /\/\/# sourceMappingURL=(\S+)\s*$/.exec(readInstalled(built));
      const { sources, sourcesContent } = JSON.parse(readInstalled(posix.join(built, "..", url)));
      const paths = sources.map((each) => posix.join(built, "..", each));
      if (JOINED[folder]) expect(paths).not.toEqual([]);
      else expect(paths.map((path) => path.replace(COMPILED, ".js"))).toEqual([`src/${module}`]);
      expect(sourcesContent).toEqual(
        paths.map((path) => readFileSync(join(repository, "packages", folder, path), "utf8")),
      );
    }
  });

  test("passes publint and attw", async () => {
    await runTool("publint", ["run", file, "--strict"], packed.folder);
    await runTool("attw", [file, "--profile", "esm-only", "--no-definitely-typed"], packed.folder);
  });
});

test("a stack trace names the line of TypeScript that threw", async () => {
  const script = `import { fail, problem, unwrap } from "@ahp/abstractions";
    try { unwrap(fail(problem("Timeout", "Late."))); } catch (error) { console.log(error.stack); }`;
  const stack = await fullProject().node(["--enable-source-maps", "--input-type=module", "--eval", script]);
  const [, file, line] = /abstractions[\\/]src[\\/](\S+\.ts):(\d+)/.exec(stack);
  const lines = readFileSync(join(repository, "packages/abstractions/src", file), "utf8").split("\n");
  expect(lines[line - 1]).toContain("throw ");
});
