import { spawnSync } from "node:child_process";
import { readManifest, repository } from "./workspace.js";

/** An outer npm passes on where and how it was installing, and an inner one would obey. */
const OUTER_SETTING = /^npm_config_(prefix|local_prefix|global|location|omit|production|workspaces?)$/i;

/**
 * Runs a package manager, and throws if it fails.
 * @param {string} program @param {string[]} args
 * @param {{ cwd: string, quiet?: boolean, env?: Record<string, string> }} options
 */
export function run(program, args, { cwd, quiet, env: added }) {
  const inherited = Object.entries(process.env).filter(([name]) => !OUTER_SETTING.test(name));
  const env = { ...Object.fromEntries(inherited), ...added };
  // On Windows, package managers are batch files. One whose name is quoted cannot find its own folder.
  const shell = process.platform === "win32";
  const words = shell ? args.map((word) => `"${word}"`) : args;
  const result = spawnSync(program, words, { cwd, env, shell, encoding: "utf8", stdio: quiet ? "pipe" : "inherit" });
  if (result.status === 0) return;
  const output = result.error?.message ?? [result.stdout, result.stderr].join("");
  throw new Error(`\`${program} ${args.join(" ")}\` failed in ${cwd}.\n${output}`.trim());
}

/**
 * Runs the workspace's own version of pnpm in the repository.
 * @param {string[]} args @param {{ quiet?: boolean }} [options]
 */
export function pnpm(args, options) {
  run("npx", ["-y", readManifest(repository).packageManager ?? "pnpm", ...args], { cwd: repository, ...options });
}
