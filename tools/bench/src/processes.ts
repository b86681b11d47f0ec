import { type ChildProcess, fork } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import type { ContenderName } from "./contenders/main.js";
import type { Job, Run } from "./jobs.js";

const RUN_TIMEOUT_MS = 180_000;

const here = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

/** Plain Node runs the results, so that they load the built packages, and no loader shares their CPU time. */
export async function compileChildren(): Promise<void> {
  await build({
    entryPoints: {
      host: here("host/main.ts"),
      contender: here("contenders/main.ts"),
      server: here("serving/main.ts"),
      growth: here("growth/main.ts"),
    },
    outdir: here("../dist"),
    bundle: true,
    splitting: true,
    format: "esm",
    platform: "node",
    packages: "external",
    tsconfigRaw: {},
  });
}

export function firstMessage<T>(child: ChildProcess, name: string): Promise<T> {
  return new Promise((resolve, reject) => {
    child.once("message", (message) => resolve(message as T));
    child.once("error", reject);
    child.once("close", (code, signal) => reject(new Error(`${name} ended (${signal ?? code}) with no result.`)));
  });
}

/** Runs a compiled child to its end, and gives the result that it sends. */
export async function runChild<T>(
  program: "contender" | "growth",
  args: string[],
  nodeFlags: string[] = [],
): Promise<T> {
  const options = { execArgv: ["--expose-gc", ...nodeFlags], timeout: RUN_TIMEOUT_MS };
  const child = fork(here(`../dist/${program}.js`), args, options);
  const [result] = await Promise.all([firstMessage<T>(child, args[0] ?? program), once(child, "exit")]);
  return result;
}

export interface Host {
  /** The digest of the state in which every contender must end. */
  readonly expected: string;
  /** Runs a contender in a process of its own. */
  run(name: ContenderName, nodeFlags?: string[]): Promise<Run>;
}

export async function withHost<T>(job: Job, use: (host: Host) => Promise<T>): Promise<T> {
  const host = fork(here("../dist/host.js"), [JSON.stringify(job)], { execArgv: [] });
  try {
    const { url, expected } = await firstMessage<{ url: string; expected: string }>(host, "The host");
    const run: Host["run"] = (name, nodeFlags) => runChild("contender", [name, url, JSON.stringify(job)], nodeFlags);
    return await use({ expected, run });
  } finally {
    host.kill();
  }
}
