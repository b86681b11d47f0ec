import { spawn } from "node:child_process";
import { once } from "node:events";
import { rm } from "node:fs/promises";
import { connect } from "node:net";
import { delimiter, join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import type { Installation } from "./install.js";
import { SYSTEM_FOLDERS } from "./programs.js";

export const SANDBOX = fileURLToPath(new URL("sandbox.ts", import.meta.url));
export const NAMESPACES = ["--map-root-user", "--net", "--pid", "--mount-proc", "--fork", "--kill-child"];
const START_TIMEOUT_MS = 120_000;
const MODEL_PORT = 8100;

/** Where the host finds the mock model, in its private network. */
export const MODEL_URL = `http://127.0.0.1:${MODEL_PORT}`;

export interface ServerOptions extends Installation {
  /** Serves as the host's home and holds all its data. */
  readonly home: string;
  readonly socket: string;
  readonly modelSocket: string;
  readonly token?: string;
}

export interface ServerProcess {
  /** A process that lives as long as the server does. Its own ids mean nothing outside its namespace. */
  readonly pid?: number;
  /** Resolves, with the end of the server's output, once all its processes are gone. */
  readonly ended: Promise<string>;
  /** Ends it as a crash would, with no chance to tidy up. */
  kill(): Promise<void>;
}

/** Starts VS Code's server with no network and none of our environment, and waits until its agent host listens. */
export async function startServer(options: ServerOptions): Promise<ServerProcess> {
  const { nodePrefix, home, socket, modelSocket } = options;
  await rm(socket, { force: true });
  const sandbox = [join(nodePrefix, "bin/node"), SANDBOX, modelSocket, String(MODEL_PORT)];
  const child = spawn("unshare", [...NAMESPACES, ...sandbox, ...serverArguments(options)], {
    cwd: home,
    env: environment(options),
    // Out of the terminal's process group, so that Ctrl-C reaches only the owner, which then stops it.
    detached: true,
  });

  let output = "";
  const record = (text: unknown) => {
    output = `${output}${text}`.slice(-4000);
  };
  child.on("error", record).stdout.on("data", record);
  child.stderr.on("data", record);
  const ended = new Promise<string>((resolve) => child.on("close", () => resolve(output)));
  const kill = async () => {
    child.stdin.destroy();
    await ended;
  };

  const deadline = Date.now() + START_TIMEOUT_MS;
  while (!(await isListening(socket))) {
    const hasEnded = await Promise.race([ended.then(() => true), delay(100, false)]);
    if (!hasEnded && Date.now() < deadline) continue;
    await kill();
    const hint = output.startsWith("unshare:") ? " It needs permission to create user namespaces." : "";
    throw new Error(`VS Code's agent host did not start.${hint}\n${output}`);
  }
  return { pid: child.pid, ended, kill };
}

const serverArguments = ({ serverMain, home, socket, token }: ServerOptions) => [
  serverMain,
  "--host=127.0.0.1",
  "--accept-server-license-terms",
  "--telemetry-level=off",
  `--server-data-dir=${join(home, "server")}`,
  `--agent-host-path=${socket}`,
  token === undefined ? "--without-connection-token" : `--connection-token=${token}`,
];

const environment = ({ nodePrefix, home }: ServerOptions) => ({
  HOME: home,
  TMPDIR: join(home, "tmp"),
  SHELL: "/bin/bash",
  PATH: [join(nodePrefix, "bin"), ...SYSTEM_FOLDERS].join(delimiter),
  // The first redirects the model's API; the second, Copilot's look-up of the user.
  VSCODE_AGENT_HOST_CAPI_URL_OVERRIDE: MODEL_URL,
  COPILOT_DEBUG_GITHUB_API_URL: MODEL_URL,
});

async function isListening(path: string): Promise<boolean> {
  const probe = connect(path);
  try {
    await once(probe, "connect");
    return true;
  } catch {
    return false;
  } finally {
    probe.destroy();
  }
}
