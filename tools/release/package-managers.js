import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { run } from "./programs.js";
import { readManifest } from "./workspace.js";

/**
 * The files that show that a project uses each one, and how it installs. Under CI, pnpm and Yarn refuse to change a
 * lockfile unless they are told to.
 * @type {Record<string, { files: string[], args: string[], env?: Record<string, string> }>}
 */
const MANAGERS = {
  // An audit would send the packages' names to the registry.
  npm: { files: ["package-lock.json", "npm-shrinkwrap.json"], args: ["install", "--no-audit", "--no-fund"] },
  pnpm: { files: ["pnpm-lock.yaml", "pnpm-workspace.yaml"], args: ["install", "--no-frozen-lockfile"] },
  yarn: { files: ["yarn.lock", ".yarnrc.yml"], args: ["install"], env: { YARN_ENABLE_IMMUTABLE_INSTALLS: "false" } },
  bun: { files: ["bun.lock", "bun.lockb"], args: ["install"] },
};

export const managerNames = Object.keys(MANAGERS);

/** The folder, and each one above it. @param {string} folder @returns {string[]} */
export const ancestry = (folder) => (dirname(folder) === folder ? [folder] : [folder, ...ancestry(dirname(folder))]);

/** @param {string} folder */
const manifestIn = (folder) => (existsSync(join(folder, "package.json")) ? readManifest(folder) : undefined);

/** @param {string} folder */
const isWorkspaceRoot = (folder) => existsSync(join(folder, "pnpm-workspace.yaml")) || manifestIn(folder)?.workspaces;

/** @param {string} folder */
function managerUsedIn(folder) {
  const declared = manifestIn(folder)?.packageManager?.split("@")[0];
  if (declared) return declared;
  const found = managerNames.filter((name) => MANAGERS[name]?.files.some((file) => existsSync(join(folder, file))));
  if (found.length < 2) return found[0];
  throw new Error(`${folder} has files of ${found.join(" and ")}. Choose one with --package-manager.`);
}

/**
 * The package manager of a project, or else that of the workspace around it, or else npm.
 * @param {string} project
 */
export function detectManager(project) {
  const own = managerUsedIn(project);
  if (own) return own;
  const workspace = ancestry(project).find(isWorkspaceRoot);
  return (workspace && managerUsedIn(workspace)) ?? "npm";
}

/**
 * Returns the function that runs a package manager's install in the project. Throws if that program cannot be run.
 * @param {string} name @param {string} project
 */
export function installerFor(name, project) {
  const manager = managerNames.includes(name) && MANAGERS[name];
  if (!manager) throw new Error(`Cannot install with "${name}". Choose from ${managerNames.join(", ")}.`);
  try {
    run(name, ["--version"], { cwd: ancestry(project).find((folder) => existsSync(folder)) ?? ".", quiet: true });
  } catch (cause) {
    const reason = /** @type {Error} */ (cause).message;
    throw new Error(`${project} needs ${name}. Install it, or use --pack-only.\n${reason}`, { cause });
  }
  // Started in a member of a workspace, Yarn 1 looks for tarballs in the wrong folder.
  const inYarnWorkspace = name === "yarn" && !existsSync(join(project, "yarn.lock"));
  const cwd = (inYarnWorkspace && ancestry(project).find(isWorkspaceRoot)) || project;
  return () => run(name, manager.args, { cwd, env: manager.env });
}
