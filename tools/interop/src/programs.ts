import { spawn } from "node:child_process";
import { once } from "node:events";
import { accessSync, constants } from "node:fs";
import { delimiter, join } from "node:path";

/** `ip` often lives in a folder that only root has on its PATH. */
export const SYSTEM_FOLDERS = ["/usr/bin", "/bin", "/usr/sbin", "/sbin"];

const DEBIAN_PACKAGES = {
  flock: "util-linux",
  "g++": "g++",
  ip: "iproute2",
  make: "make",
  python3: "python3",
  tar: "tar",
  unshare: "util-linux",
};

export function findProgram(name: string): string | undefined {
  const folders = [...(process.env.PATH ?? "").split(delimiter), ...SYSTEM_FOLDERS];
  return folders.map((folder) => join(folder, name)).find(isExecutable);
}

/** Names all that is missing at once, so that one install command mends it. */
export function requirePrograms(...names: (keyof typeof DEBIAN_PACKAGES)[]): void {
  const missing = names.filter((name) => findProgram(name) === undefined);
  if (missing.length === 0) return;
  const packages = new Set(missing.map((name) => DEBIAN_PACKAGES[name]));
  throw new Error(
    `VS Code's agent host needs ${missing.join(", ")}. On Debian or Ubuntu: apt-get install ${[...packages].join(" ")}`,
  );
}

export interface RunOptions {
  readonly cwd?: string;
  readonly env?: NodeJS.ProcessEnv;
  /** Passed on as descriptor 3, so that the lock outlasts this process for as long as the program still writes. */
  readonly lock: number;
}

/** Runs a program to its end. Its output is shown only if it fails. */
export async function run([program, ...args]: [string, ...string[]], { cwd, env, lock }: RunOptions): Promise<void> {
  const child = spawn(program, args, { cwd, env: { ...process.env, ...env }, stdio: ["ignore", "pipe", "pipe", lock] });
  let output = "";
  for (const stream of [child.stdout, child.stderr]) {
    stream?.setEncoding("utf8").on("data", (text) => {
      output = (output + text).slice(-4000);
    });
  }
  const [code, signal] = await once(child, "close");
  if (code !== 0) throw new Error(`\`${program} ${args.join(" ")}\` ended with ${code ?? signal}:\n${output}`);
}

function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}
