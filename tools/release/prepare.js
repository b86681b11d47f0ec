// Makes `npm install git+…` of this repository yield the `ahp` command. npm cannot install a pnpm workspace, so pnpm
// copies the built CLI, with all that it needs, into `dist/`.
import { cpSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { pnpm } from "./programs.js";
import { repository } from "./workspace.js";

// pnpm runs this script too. The user agent cannot tell the two apart, since npm inherits it from an outer pnpm.
if (basename(process.env.npm_execpath ?? "").startsWith("npm")) {
  pnpm(["install", "--frozen-lockfile", "--config.confirmModulesPurge=false"]);
  pnpm(["run", "build"]);

  const dist = join(repository, "dist");
  const deployed = join(dist, "deployed");
  rmSync(dist, { recursive: true, force: true });
  const flatLayout = ["--config.inject-workspace-packages=true", "--config.node-linker=hoisted"];
  pnpm(["--filter=@ahp/cli", "deploy", "--prod", ...flatLayout, deployed]);
  // pnpm makes hard links, which npm cannot be relied on to pack, so the files are copied once more.
  cpSync(deployed, join(dist, "cli"), { recursive: true });
  rmSync(deployed, { recursive: true });
  writeFileSync(join(dist, "ahp.js"), '#!/usr/bin/env node\nimport "./cli/dist/bin.js";\n', { mode: 0o755 });
}
