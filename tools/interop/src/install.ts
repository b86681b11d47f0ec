import { existsSync } from "node:fs";
import { mkdir, open, rename, rm, writeFile } from "node:fs/promises";
import { homedir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { findProgram, type RunOptions, requirePrograms, run } from "./programs.js";

const CODE_SERVER_VERSION = "4.139.1";
const NODE_MAJOR = "24";
const NODE_GYP = "lib/node_modules/npm/node_modules/node-gyp/bin/node-gyp.js";
/** The addons that the agent host loads. The editor's others are left unbuilt. */
const ADDONS = ["sqlite3", "spdlog", "native-watchdog", "fs-copyfile"];

export interface Installation {
  /** The folder that holds `bin/node`, in the version that VS Code runs on. */
  readonly nodePrefix: string;
  /** The script that starts VS Code's server. */
  readonly serverMain: string;
}

/** Installs VS Code's server into the user's cache, once. Callers may overlap, and may be interrupted at any point. */
export const installVsCode = (): Promise<Installation> =>
  withCache(async (cache, lock) => {
    const server = join(cache, `code-server-${CODE_SERVER_VERSION}`);
    if (!existsSync(server)) requirePrograms("python3", "make", "g++", "tar");
    const nodePrefix = await findOrInstallNode(cache, lock);
    if (!existsSync(server)) await installServer(server, nodePrefix, lock);
    return { nodePrefix, serverMain: join(server, "out/server-main.js") };
  });

/** Runs `install` with the user's cache folder to itself. */
export async function withCache<T>(install: (cache: string, lock: number) => Promise<T>): Promise<T> {
  if (process.platform !== "linux") throw new Error("Real hosts and agents are run in namespaces, which need Linux.");
  requirePrograms("flock", "unshare", "ip");
  const cache = resolve(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "ahp-interop");
  await mkdir(cache, { recursive: true });

  // The kernel drops this lock when its last holder ends, so a killed install blocks nobody.
  const lockFile = await open(join(cache, "lock"), "w");
  try {
    await run(["flock", "3"], { lock: lockFile.fd });
    return await install(cache, lockFile.fd);
  } finally {
    await lockFile.close();
  }
}

/** Gives the folder that holds `bin/node`, in the version that VS Code and the agents run on. */
export const findOrInstallNode = async (cache: string, lock: number): Promise<string> =>
  runningNodePrefix() ?? (await installNode(join(cache, `node-${NODE_MAJOR}`), lock));

/** The running Node serves if it is the right version and came with what addons are built from. */
function runningNodePrefix(): string | undefined {
  const prefix = resolve(process.execPath, "../..");
  const complete = [NODE_GYP, "include/node/node.h"].every((file) => existsSync(join(prefix, file)));
  return complete && process.versions.node.startsWith(`${NODE_MAJOR}.`) ? prefix : undefined;
}

async function installNode(prefix: string, lock: number): Promise<string> {
  // A conda environment cannot be moved into place, so a marker says that it is whole.
  const marker = join(prefix, "complete");
  if (existsSync(marker)) return prefix;
  const micromamba = findProgram("micromamba");
  if (micromamba === undefined) {
    throw new Error(
      `VS Code's agent host needs Node ${NODE_MAJOR}, with npm and its headers. Run this command on Node ${NODE_MAJOR}, ` +
        "or put micromamba on PATH and it will be fetched from conda-forge.",
    );
  }
  console.error(`Installing Node ${NODE_MAJOR} into ${prefix}`);
  await rm(prefix, { recursive: true, force: true });
  await run([micromamba, "create", "--yes", "--prefix", prefix, "--channel", "conda-forge", `nodejs=${NODE_MAJOR}`], {
    lock,
  });
  await writeFile(marker, "");
  return prefix;
}

async function installServer(destination: string, nodePrefix: string, lock: number): Promise<void> {
  console.error(`Installing code-server ${CODE_SERVER_VERSION} into ${destination}. This takes a few minutes, once.`);
  const staging = `${destination}.partial`;
  const server = join(staging, "package/lib/vscode");
  await rm(staging, { recursive: true, force: true });
  await mkdir(staging);

  // Nothing here is hot, and unoptimised SQLite compiles several times faster.
  const compilerFlags = `-O0 -I${join(nodePrefix, "include")}`;
  const env = {
    PATH: [join(nodePrefix, "bin"), process.env.PATH].join(delimiter),
    CFLAGS: compilerFlags,
    CXXFLAGS: compilerFlags,
    // When set from outside, this would win over --nodedir and build for the wrong Node.
    npm_config_nodedir: nodePrefix,
  };
  const within = (cwd: string): RunOptions => ({ cwd, env, lock });

  await run(["npm", "pack", "--silent", `code-server@${CODE_SERVER_VERSION}`], within(staging));
  await run(["tar", "-xzf", `code-server-${CODE_SERVER_VERSION}.tgz`, "package/lib/vscode"], within(staging));
  await run(["npm", "install", "--ignore-scripts", "--omit=dev", "--no-audit", "--no-fund"], within(server));
  for (const addon of ADDONS) {
    await run(
      ["node", join(nodePrefix, NODE_GYP), "rebuild", "--jobs=max", `--nodedir=${nodePrefix}`],
      within(join(server, "node_modules/@vscode", addon)),
    );
  }
  await rename(server, destination);
  await rm(staging, { recursive: true });
}
