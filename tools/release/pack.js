import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, renameSync } from "node:fs";
import { basename, join } from "node:path";
import { pnpm } from "./programs.js";

/** @typedef {import("./workspace.js").Package & { file: string }} Tarball */

/** @param {string} file */
export const isTarballName = (file) => /^ahp-.+-[0-9a-f]{8}\.tgz$/.test(file);

/**
 * Packs built packages into a folder. Each file's name holds a digest, because a package manager keeps what it has
 * installed if the name and version are the same.
 * @param {import("./workspace.js").Package[]} packages @param {string} folder @returns {Tarball[]}
 */
export function pack(packages, folder) {
  mkdirSync(folder, { recursive: true });
  const filters = packages.map(({ name }) => `--filter=${name}`);
  const hook = "--config.pnpmfile=tools/release/vendored-manifest.cjs";
  pnpm([...filters, "pack", hook, "--pack-destination", folder], { quiet: true });
  return packages.map((each) => {
    const stem = `ahp-${basename(each.name)}-${each.version}`;
    const packed = join(folder, `${stem}.tgz`);
    const file = `${stem}-${createHash("sha256").update(readFileSync(packed)).digest("hex").slice(0, 8)}.tgz`;
    renameSync(packed, join(folder, file));
    return { ...each, file };
  });
}
