// Runs once before the checks. It packs every package, and installs them all into one project that the checks share.
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pack } from "../../../release/pack.js";
import { workspacePackages } from "../../../release/workspace.js";
import { emptyRegistry } from "../registry.js";
import { installEnvironments } from "./environments.js";
import { installPacked } from "./install-packed.js";

export default async function setup({ provide }) {
  await installEnvironments();
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "ahp packed ")));
  const removeFolder = () => rmSync(folder, { recursive: true, force: true });
  const registry = await emptyRegistry();
  try {
    const packed = { folder: join(folder, "tarballs"), project: join(folder, "project") };
    packed.tarballs = pack(workspacePackages(), packed.folder);
    await installPacked(packed.project, packed.folder, packed.tarballs, { "npm_config_@ahp:registry": registry.url });
    provide("packed", { ...packed, requests: registry.requests });
    return removeFolder;
  } catch (error) {
    removeFolder();
    throw error;
  } finally {
    registry.close();
  }
}
