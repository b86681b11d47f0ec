// The runtimes, package managers and compilers that `tools/checks/environments` pins.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { execa } from "execa";
import { repository } from "../../src/repository.js";

const FOLDER = join(repository, "tools/checks/environments");
const NODE_24 = "24.16.0";

export const installed = (path) => join(FOLDER, "node_modules", path);

/** Puts the pinned programs first on the path, and keeps them from looking for updates or sending telemetry. */
export const PINNED_ENV = {
  PATH: [installed(".bin"), process.env.PATH].join(delimiter),
  DENO_NO_UPDATE_CHECK: "1",
  DO_NOT_TRACK: "1",
  YARN_ENABLE_TELEMETRY: "0",
  npm_config_update_notifier: "false",
};

export const installEnvironments = () => execa("pnpm", ["install", "--frozen-lockfile"], { cwd: FOLDER });

/** The path of a Node 24. Node's makers publish no npm package, so it comes from conda-forge unless one is named. */
export async function node24() {
  if (process.env.AHP_NODE_24) return process.env.AHP_NODE_24;
  const prefix = installed(`.node-${NODE_24}`);
  const program = join(prefix, process.platform === "win32" ? "node.exe" : "bin/node");
  if (existsSync(program)) return program;
  const args = ["create", "--yes", "--prefix", prefix, "--channel", "conda-forge", `nodejs=${NODE_24}`];
  await execa("micromamba", args).catch((cause) => {
    throw new Error("Cannot get Node 24. Set AHP_NODE_24 to the path of one, or install micromamba.", { cause });
  });
  return program;
}
