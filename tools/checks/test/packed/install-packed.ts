import { cpSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { VENDOR } from "../../../release/project.js";
import { repository } from "../../src/repository.js";

const INSTALL = `
  import { detectManager, installerFor } from "./tools/release/package-managers.js";
  import { installTarballs } from "./tools/release/project.js";
  const [project, tarballs] = JSON.parse(process.argv[1]);
  installTarballs(project, tarballs, installerFor(detectManager(project), project));`;

/**
 * Does what `install-into` does after it has packed. That code blocks, so it gets a process of its own: this one must
 * stay free to answer as the registry.
 */
export async function installPacked(project, packedFolder, tarballs, env) {
  for (const { file } of tarballs) cpSync(join(packedFolder, file), join(project, VENDOR, file));
  const args = ["--input-type=module", "--eval", INSTALL, JSON.stringify([project, tarballs])];
  await execa(process.execPath, args, { cwd: repository, env, stdin: "ignore" });
}
