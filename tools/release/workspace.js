// `install-into.js`, `prepare.js` and what they import are plain JavaScript with no dependencies, because they run before
// anything is installed.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

/** @typedef {Record<string, string>} Versions */
/**
 * @typedef {object} Manifest
 * @property {string} name
 * @property {string} version
 * @property {string} [packageManager]
 * @property {Versions} [dependencies]
 * @property {Versions} [devDependencies]
 * @property {Versions} [optionalDependencies]
 * @property {Versions} [peerDependencies]
 * @property {Record<string, { optional?: boolean }>} [peerDependenciesMeta]
 * @property {Record<string, unknown>} [overrides]
 * @property {Record<string, unknown>} [resolutions]
 * @property {{ overrides?: Record<string, unknown> }} [pnpm]
 * @property {unknown} [workspaces]
 */
/** @typedef {Manifest & { folder: string }} Package */

export const repository = resolve(fileURLToPath(import.meta.url), "../../..");

/** @param {string} folder @returns {Manifest} */
export function readManifest(folder) {
  const path = join(folder, "package.json");
  const text = readFileSync(path, "utf8").replace(/^\uFEFF/, "");
  try {
    const manifest = JSON.parse(text);
    if (manifest?.constructor !== Object) throw new Error("it is not an object");
    return manifest;
  } catch (cause) {
    throw new Error(`Cannot read ${path}: ${/** @type {Error} */ (cause).message}`, { cause });
  }
}

/**
 * Keeps the file's indentation and line ends.
 * @param {string} folder @param {(manifest: Manifest) => void} edit
 */
export function editManifest(folder, edit) {
  const path = join(folder, "package.json");
  const before = readFileSync(path, "utf8");
  const manifest = readManifest(folder);
  edit(manifest);
  const after = `${JSON.stringify(manifest, null, /^[ \t]+/m.exec(before)?.[0] ?? 2)}\n`;
  writeFileSync(path, before.includes("\r\n") ? after.replaceAll("\n", "\r\n") : after);
}

/** @returns {Package[]} */
export function workspacePackages(root = repository) {
  return readdirSync(join(root, "packages"), { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map((entry) => join(root, "packages", entry.name))
    .map((folder) => ({ ...readManifest(folder), folder }));
}

/**
 * The named packages, and those of the workspace that they need.
 * @param {string[]} names
 */
export function withDependencies(names) {
  const all = workspacePackages();
  const wanted = new Set(names);
  for (const name of wanted) {
    const { dependencies, peerDependencies } = all.find((each) => each.name === name) ?? {};
    for (const needed of Object.keys({ ...dependencies, ...peerDependencies })) wanted.add(needed);
  }
  return all.filter(({ name }) => wanted.has(name));
}
