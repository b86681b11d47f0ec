import { readFileSync } from "node:fs";
import { mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { basename, delimiter, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { SYSTEM_FOLDERS } from "../programs.js";
import { MODEL_PORT, type Provider, REAL_AGENTS, type RealAgent } from "./agents.js";
import { installAgent } from "./install.js";
import { type ScriptedModel, startModel } from "./model.js";

const LAUNCHER = fileURLToPath(new URL("launcher.ts", import.meta.url));

export interface OfflineAgent {
  /** A folder for the `PATH`. It holds the agent under its usual name, to be run with its usual arguments. */
  readonly bin: string;
  /** An empty folder for it to work in. */
  readonly folder: string;
  /** For a test's other files. */
  readonly root: string;
  readonly model: ScriptedModel;
  /** The agent's latest process. */
  pid(): number;
  /** Stops the model, and removes all the agent's files. */
  remove(): Promise<void>;
}

const quoted = (word: string): string => `'${word.replaceAll("'", "'\\''")}'`;

/**
 * Prepares a real agent that has a home of its own, none of our environment, and a network that holds only the mock
 * model. It shares our process ids, so that a test can see whether the bridge really ends it.
 */
export async function offlineAgent(provider: Provider, { isSignedOut = false } = {}): Promise<OfflineAgent> {
  const agent: RealAgent = REAL_AGENTS[provider];
  const changed = isSignedOut ? agent.signedOut : undefined;
  const { nodePrefix, program } = await installAgent(provider);
  const root = await mkdtemp(join(tmpdir(), `ahp-${provider}-`));
  const inRoot = (name: string) => join(root, name);
  for (const name of ["bin", "home", "tmp", "work"]) await mkdir(inRoot(name));
  for (const [name, text] of Object.entries({ ...agent.files, ...changed?.files })) {
    const file = join(root, "home", name);
    await mkdir(dirname(file), { recursive: true });
    await writeFile(file, text);
  }

  const PATH = [join(nodePrefix, "bin"), ...SYSTEM_FOLDERS].join(delimiter);
  const env = { HOME: inRoot("home"), TMPDIR: inRoot("tmp"), SHELL: "/bin/bash", PATH, ...agent.env, ...changed?.env };
  const launch = { program, env, pidFile: inRoot("pid"), modelSocket: inRoot("model.sock"), modelPort: MODEL_PORT };
  await writeFile(inRoot("launch.json"), JSON.stringify(launch));
  const launcher = [join(nodePrefix, "bin/node"), LAUNCHER, inRoot("launch.json")].map(quoted).join(" ");
  const script = `#!/bin/sh\nexec unshare --map-root-user --net ${launcher} "$@"\n`;
  await writeFile(join(root, "bin", basename(program)), script, { mode: 0o755 });

  const model = await startModel(launch.modelSocket);
  return {
    bin: inRoot("bin"),
    folder: inRoot("work"),
    root,
    model,
    pid: () => Number(readFileSync(launch.pidFile, "utf8")),
    async remove() {
      model.close();
      await rm(root, { recursive: true, force: true, maxRetries: 3 });
    },
  };
}
