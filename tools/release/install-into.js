import { basename, join, resolve, sep } from "node:path";
import { parseArgs } from "node:util";
import { pack } from "./pack.js";
import { detectManager, installerFor, managerNames } from "./package-managers.js";
import { pnpm } from "./programs.js";
import { declaredIn, dependenciesFor, installTarballs, VENDOR } from "./project.js";
import { repository, withDependencies, workspacePackages } from "./workspace.js";

const DEFAULT_PACKAGES = ["client", "transport-ws"];
const available = workspacePackages().map(({ name }) => name);
const shortNames = available.map((name) => basename(name)).join(", ");

const USAGE = `Usage: npm run install-into -- FOLDER [PACKAGE...] [OPTION]

Builds the packages, packs them into FOLDER/${VENDOR}, and installs them there.
Packages: ${shortNames}. Default: ${DEFAULT_PACKAGES.join(", ")}.
Run it again to update, or to add more.

  --package-manager NAME  One of ${managerNames.join(", ")}. Default: the project's own, or else npm.
  --pack-only             Only pack, and print the dependencies to list in package.json.`;

/** @param {string} word */
function packageName(word) {
  const name = word.startsWith("@") ? word : `@ahp/${word}`;
  if (!available.includes(name)) throw new Error(`There is no package "${word}". Choose from ${shortNames}.`);
  return name;
}

/**
 * @param {string} project @param {string[]} words
 * @param {{ "package-manager"?: string, "pack-only"?: boolean }} options
 */
function installInto(project, words, { "package-manager": manager, "pack-only": packOnly }) {
  const asked = words.map(packageName);
  if (`${project}${sep}`.startsWith(`${repository}${sep}`)) {
    throw new Error(`${project} is inside this repository. Name a folder outside it, such as ../my-app.`);
  }
  // The packages are released in step, so those already there are updated too.
  const names = [...asked, ...declaredIn(project).filter((name) => available.includes(name))];
  const packages = withDependencies(names.length > 0 ? names : DEFAULT_PACKAGES.map(packageName));
  const install = packOnly ? undefined : installerFor(manager ?? detectManager(project), project);

  pnpm(["run", "build", ...packages.map(({ name }) => `--filter=${name}`)]);
  const vendor = join(project, VENDOR);
  const tarballs = pack(packages, vendor);
  if (install) {
    installTarballs(project, tarballs, install);
    console.log(`Installed ${packages.map(({ name }) => name).join(", ")} into ${project}.`);
  } else {
    console.log(`Packed into ${vendor}. List all of these in package.json:`);
    console.log(JSON.stringify({ dependencies: dependenciesFor(project, tarballs) }, null, 2));
  }
}

try {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      help: { type: "boolean", short: "h" },
      "package-manager": { type: "string" },
      "pack-only": { type: "boolean" },
    },
  });
  const [folder, ...words] = positionals;
  if (values.help) console.log(USAGE);
  else if (!folder) throw new Error(USAGE);
  // npm runs scripts in the repository's root, and says in INIT_CWD where the user was.
  else installInto(resolve(process.env.INIT_CWD ?? ".", folder), words, values);
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
}
