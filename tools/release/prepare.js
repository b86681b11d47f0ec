// Makes `npm install git+…` of this repository yield the `ahp` command. npm cannot install a pnpm workspace, so pnpm
// copies the built CLI, with all that it needs, into `dist/`.
import { rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { pnpm } from "./programs.js";
import { repository } from "./workspace.js";

// pnpm runs this script too. The user agent cannot tell the two apart, since npm inherits it from an outer pnpm.
if (basename(process.env.npm_execpath ?? "").startsWith("npm")) {
  pnpm(["install", "--frozen-lockfile", "--config.confirmModulesPurge=false"]);
  pnpm(["run", "build"]);

  const dist = join(repository, "dist");
  rmSync(dist, { recursive: true, force: true });
  // npm cannot pack symbolic links or hard links, so the dependencies are copied as plain files.
  const settings = ["inject-workspace-packages=true", "node-linker=hoisted", "package-import-method=copy"];
  pnpm(["--filter=@ahp/cli", "deploy", "--prod", ...settings.map((each) => `--config.${each}`), join(dist, "cli")]);
  writeFileSync(join(dist, "ahp.js"), '#!/usr/bin/env node\nimport "./cli/dist/bin.js";\n', { mode: 0o755 });
}
