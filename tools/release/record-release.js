// Runs under tsx in the workspace's root, after `changeset version`.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { PROTOCOL_VERSIONS } from "../../packages/abstractions/src/index.js";
import { editManifest, workspacePackages } from "./workspace.js";

const LABEL = "Protocol versions offered:";
const root = process.cwd();

for (const { name, folder, version } of workspacePackages(root)) {
  // Someone who installs from git gets the CLI under the root's version.
  if (name === "@ahp/cli") editManifest(root, (manifest) => Object.assign(manifest, { version }));

  const path = join(folder, "CHANGELOG.md");
  if (!existsSync(path)) continue;
  const lines = readFileSync(path, "utf8").split(/\r?\n/);
  const heading = lines.indexOf(`## ${version}`);
  if (heading === -1) throw new Error(`${path} has no entry for ${version}.`);
  // An entry that has its line is of an earlier release, and says what was offered then.
  if (lines[heading + 2]?.startsWith(LABEL)) continue;
  lines.splice(heading + 1, 0, "", `${LABEL} ${PROTOCOL_VERSIONS.join(", ")}.`);
  writeFileSync(path, lines.join("\n"));
}
