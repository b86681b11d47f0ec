import { existsSync } from "node:fs";
import { rename, rm } from "node:fs/promises";
import { delimiter, join } from "node:path";
import { findOrInstallNode, withCache } from "../install.js";
import { run } from "../programs.js";
import { type Provider, REAL_AGENTS } from "./agents.js";

/** Installs an agent into the user's cache, once, and runs none of its install scripts. Callers may overlap. */
export const installAgent = (provider: Provider): Promise<{ nodePrefix: string; program: string }> =>
  withCache(async (cache, lock) => {
    const { npmPackage, version, program } = REAL_AGENTS[provider];
    const nodePrefix = await findOrInstallNode(cache, lock);
    const destination = join(cache, `${provider}-${version}`);
    if (!existsSync(destination)) {
      console.error(`Installing ${npmPackage} ${version} into ${destination}`);
      const staging = `${destination}.partial`;
      const env = { PATH: [join(nodePrefix, "bin"), process.env.PATH].join(delimiter) };
      const flags = ["--prefix", staging, "--ignore-scripts", "--no-audit", "--no-fund"];
      await rm(staging, { recursive: true, force: true });
      await run(["npm", "install", ...flags, `${npmPackage}@${version}`], { env, lock });
      await rename(staging, destination);
    }
    return { nodePrefix, program: join(destination, "node_modules", program) };
  });
