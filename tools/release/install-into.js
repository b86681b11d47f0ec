import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { basename, join, resolve, sep } from "node:path";
import { parseArgs } from "node:util";
import { editManifest, pnpm, readManifest, repository, run, withDependencies, workspacePackages } from "./workspace.js";

const VENDOR = "vendor/ahp";
const DEFAULT_PACKAGES = ["client", "transport-ws"];
const OTHER_LOCKFILES = ["pnpm-lock.yaml", "yarn.lock", "bun.lock", "bun.lockb"];
const available = workspacePackages().map(({ name }) => name);
const shortNames = available.map((name) => basename(name)).join(", ");

const USAGE = `Usage: npm run install-into -- FOLDER [PACKAGE...]

Builds the packages, packs them into FOLDER/${VENDOR}, and installs them there with npm.
Packages: ${shortNames}. Default: ${DEFAULT_PACKAGES.join(", ")}.
Run it again to update, or to add more.`;

/** @param {string} word */
function packageName(word) {
  const name = word.startsWith("@") ? word : `@ahp/${word}`;
  if (!available.includes(name)) throw new Error(`There is no package "${word}". Choose from ${shortNames}.`);
  return name;
}

/** @param {string} project */
function checkProject(project) {
  if (`${project}${sep}`.startsWith(`${repository}${sep}`)) {
    throw new Error(`${project} is inside this repository. Name a folder outside it, such as ../my-app.`);
  }
  const lockfile = OTHER_LOCKFILES.find((name) => existsSync(join(project, name)));
  if (lockfile) throw new Error(`${project} has a ${lockfile}, but this command installs with npm only.`);
}

/** @param {string} project */
function alreadyInstalled(project) {
  if (!existsSync(join(project, "package.json"))) return [];
  const { dependencies, devDependencies } = readManifest(project);
  return Object.keys({ ...dependencies, ...devDependencies }).filter((name) => available.includes(name));
}

/**
 * Each name holds a digest, because npm keeps what it has installed if the name and version are the same.
 * @param {import("./workspace.js").Package[]} packages @param {string} vendor
 */
function pack(packages, vendor) {
  pnpm([...packages.map(({ name }) => `--filter=${name}`), "pack", "--pack-destination", vendor], { quiet: true });
  return packages.map(({ name, version }) => {
    const stem = `ahp-${basename(name)}-${version}`;
    const packed = join(vendor, `${stem}.tgz`);
    const file = `${stem}-${createHash("sha256").update(readFileSync(packed)).digest("hex").slice(0, 8)}.tgz`;
    renameSync(packed, join(vendor, file));
    return { name, file };
  });
}

/** @param {string} project @param {{ name: string, file: string }[]} tarballs */
function declare(project, tarballs) {
  const path = join(project, "package.json");
  if (!existsSync(path)) writeFileSync(path, '{ "private": true, "type": "module" }');
  editManifest(project, (manifest) => {
    for (const { name, file } of tarballs) {
      const section = manifest.devDependencies?.[name] ? "devDependencies" : "dependencies";
      manifest[section] = { ...manifest[section], [name]: `file:${VENDOR}/${file}` };
      // Without an override, npm may ask the registry for a package that another tarball needs.
      manifest.overrides = { ...manifest.overrides, [name]: `$${name}` };
    }
  });
}

/** @param {string} project @param {string[]} words */
function installInto(project, words) {
  const asked = words.map(packageName);
  checkProject(project);
  // The packages are released in step, so those already there are updated too.
  const names = [...asked, ...alreadyInstalled(project)];
  const packages = withDependencies(names.length > 0 ? names : DEFAULT_PACKAGES.map(packageName));

  pnpm(["run", "build"]);
  const vendor = join(project, VENDOR);
  mkdirSync(vendor, { recursive: true });
  const tarballs = pack(packages, vendor);
  declare(project, tarballs);
  // An audit would send the packages' names to the registry.
  run("npm", ["install", "--no-audit", "--no-fund"], { cwd: project });

  for (const file of readdirSync(vendor)) {
    const outdated = /^ahp-.+-[0-9a-f]{8}\.tgz$/.test(file) && !tarballs.some((tarball) => tarball.file === file);
    if (outdated) rmSync(join(vendor, file));
  }
  console.log(`Installed ${packages.map(({ name }) => name).join(", ")} into ${project}.`);
}

try {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { help: { type: "boolean", short: "h" } },
  });
  const [folder, ...words] = positionals;
  if (values.help) console.log(USAGE);
  else if (!folder) throw new Error(USAGE);
  // npm runs scripts in the repository's root, and says in INIT_CWD where the user was.
  else installInto(resolve(process.env.INIT_CWD ?? ".", folder), words);
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
}
