// Makes `npm install git+…` of this repository yield the `ahp` command. npm cannot install a pnpm workspace, so the
// built packages are copied to where Node finds them, and the root declares their third-party dependencies.
import { cpSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { pnpm, repository, withDependencies } from "./workspace.js";

// pnpm runs this script too. The user agent cannot tell the two apart, since npm inherits it from an outer pnpm.
if (basename(process.env.npm_execpath ?? "").startsWith("npm")) {
  pnpm(["install", "--frozen-lockfile", "--config.confirmModulesPurge=false"]);
  pnpm(["run", "build"]);

  const dist = join(repository, "dist");
  rmSync(dist, { recursive: true, force: true });
  mkdirSync(dist);
  for (const { name, folder } of withDependencies(["@ahp/cli"])) {
    for (const part of ["package.json", "dist"]) {
      cpSync(join(folder, part), join(dist, "node_modules", name, part), { recursive: true });
    }
  }
  writeFileSync(join(dist, "ahp.js"), '#!/usr/bin/env node\nimport "./node_modules/@ahp/cli/dist/bin.js";\n', {
    mode: 0o755,
  });
}
