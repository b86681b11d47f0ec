import { fork } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { firstMessage } from "../processes.js";

const MAIN = fileURLToPath(new URL("../../dist/server.js", import.meta.url));
const RUN_TIMEOUT_MS = 600_000;

/** What a server's process has used since it started. */
export interface Usage {
  readonly cpuMs: number;
  readonly rss: number;
  readonly heapUsed: number;
  /** The highest `rss` so far. */
  readonly peakBytes: number;
}

export interface Server {
  readonly url: string;
  /** `collect` measures memory after a full garbage collection. */
  usage(how?: "collect"): Promise<Usage>;
}

export interface ServerOptions {
  readonly kind?: "ours" | "floor";
  /** The store's file. The default is a new one. */
  readonly path?: string;
  /** Default: the host's own. */
  readonly maxUnsentBytes?: number;
  readonly nodeFlags?: readonly string[];
  /** A folder for CPU profiles. */
  readonly profile?: string;
}

export async function withStorePath<T>(use: (path: string) => Promise<T>): Promise<T> {
  const folder = await mkdtemp(join(tmpdir(), "ahp-bench-"));
  try {
    return await use(join(folder, "sessions.db"));
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

export async function withServer<T>(options: ServerOptions, use: (server: Server) => Promise<T>): Promise<T> {
  const { kind = "ours", path, nodeFlags = [], profile, maxUnsentBytes = 0 } = options;
  if (!path) return withStorePath((made) => withServer({ ...options, path: made }, use));
  const token = randomUUID();
  const profiling = profile
    ? ["--cpu-prof", `--cpu-prof-dir=${profile}`, `--cpu-prof-name=host.${kind}.cpuprofile`]
    : [];
  const execArgv = ["--expose-gc", ...nodeFlags, ...profiling];
  const child = fork(MAIN, [kind, path, token, String(maxUnsentBytes)], { execArgv, timeout: RUN_TIMEOUT_MS });
  const exited = once(child, "exit");
  try {
    const url = new URL(await firstMessage<string>(child, "The server"));
    url.searchParams.set("tkn", token);
    const usage: Server["usage"] = (how) => {
      child.send(how ?? "measure");
      return firstMessage(child, "The server");
    };
    return await use({ url: url.href, usage });
  } finally {
    if (child.connected) child.disconnect();
    await exited;
  }
}
