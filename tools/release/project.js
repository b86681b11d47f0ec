// Changes the user's project, so that it installs the tarballs in its vendor folder.
import { existsSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { isTarballName } from "./pack.js";
import { ancestry } from "./package-managers.js";
import { editManifest, readManifest } from "./workspace.js";

/** @typedef {import("./pack.js").Tarball} Tarball */

export const VENDOR = "vendor/ahp";

const SECTIONS = /** @type {const} */ (["dependencies", "devDependencies", "optionalDependencies"]);

/**
 * OpenTelemetry's SDKs do not accept API 1.10, so a project that has not chosen a version must not be given that one.
 * @type {Record<string, string>}
 */
const PEER_RANGES = { "@opentelemetry/api": ">=1.3.0 <1.10.0" };

/** The names of all that a project depends on. @param {string} project */
export function declaredIn(project) {
  if (!existsSync(join(project, "package.json"))) return [];
  const manifest = readManifest(project);
  return SECTIONS.flatMap((section) => Object.keys(manifest[section] ?? {}));
}

/**
 * What the project must list: each tarball, and each peer that it lacks, since Yarn does not install peers.
 * @param {string} project @param {Tarball[]} tarballs @returns {Record<string, string>}
 */
export function dependenciesFor(project, tarballs) {
  const declared = declaredIn(project);
  const peers = tarballs.flatMap(({ peerDependencies = {}, peerDependenciesMeta = {} }) =>
    Object.entries(peerDependencies)
      .filter(([name]) => !declared.includes(name) && !peerDependenciesMeta[name]?.optional)
      .map(([name, range]) => [name, PEER_RANGES[name] ?? range]),
  );
  return Object.fromEntries([...peers, ...tarballs.map(({ name, file }) => [name, `file:${VENDOR}/${file}`])]);
}

/** @param {string} project @param {Record<string, string>} dependencies */
function declare(project, dependencies) {
  const path = join(project, "package.json");
  if (!existsSync(path)) writeFileSync(path, '{ "private": true, "type": "module" }');
  editManifest(project, (manifest) => {
    for (const [name, version] of Object.entries(dependencies)) {
      const section = SECTIONS.find((each) => manifest[each]?.[name] !== undefined) ?? "dependencies";
      manifest[section] = { ...manifest[section], [name]: version };
      // The tarballs need no override, and one that names an old tarball would win over the new one.
      for (const overrides of [manifest.overrides, manifest.resolutions, manifest.pnpm?.overrides]) {
        if (name.startsWith("@ahp/")) delete overrides?.[name];
      }
    }
  });
}

/** Yarn's Plug'n'Play has one file in place of `node_modules`. @param {string} project @param {string} name */
const isInstalled = (project, name) =>
  ancestry(project).some((folder) => [`node_modules/${name}`, ".pnp.cjs"].some((at) => existsSync(join(folder, at))));

/**
 * Lists the tarballs in the project's manifest, installs them, and only then removes the tarballs that they replace.
 * @param {string} project @param {Tarball[]} tarballs @param {() => void} install
 */
export function installTarballs(project, tarballs, install) {
  declare(project, dependenciesFor(project, tarballs));
  install();
  if (!tarballs.every(({ name }) => isInstalled(project, name))) {
    throw new Error(`The install passed over ${project}. If it lies inside a workspace, make it a member.`);
  }
  for (const file of readdirSync(join(project, VENDOR))) {
    if (isTarballName(file) && !tarballs.some((tarball) => tarball.file === file)) rmSync(join(project, VENDOR, file));
  }
}
