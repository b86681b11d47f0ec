import { execFile } from "node:child_process";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { PATIENCE_MS } from "./client.js";

const REPOSITORY = fileURLToPath(new URL("../../../..", import.meta.url));

/** Rejects unless Node exits with 0. It inherits no variables, which might hold a real token or another host's URL. */
const node = (args, cwd, env) => promisify(execFile)(process.execPath, args, { cwd, env, timeout: PATIENCE_MS });

export const runExample = (name, env) => node(["--import", "tsx", join("examples", name)], REPOSITORY, env);

/** Runs the built `ahp run` against the host, in the host's own folder. */
export const ahpRun = ({ url, folder }, args, env = {}) =>
  node([join(REPOSITORY, "packages/cli/dist/bin.js"), "run", "--strict", "--url", url, ...args], folder, env);
