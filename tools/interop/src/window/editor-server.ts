import { spawn } from "node:child_process";
import { mkdir, writeFile } from "node:fs/promises";
import { delimiter, join } from "node:path";
import { installVsCode } from "../install.js";
import { SYSTEM_FOLDERS } from "../programs.js";
import { NAMESPACES, SANDBOX } from "../server-process.js";

// Both ports are in the server's private network, where nothing else can have taken them.
const EDITOR_PORT = 8000;
const BRIDGE_PORT = 8100;
const START_TIMEOUT_MS = 120_000;

const SETTINGS = {
  "chat.agentHost.allowSignedOutWhenUsable": true,
  "workbench.startupEditor": "none",
};

export interface EditorServer {
  /** Where a browser in the server's network finds the editor. */
  readonly url: string;
  /** A process in the server's namespaces, for `nsenter`. */
  readonly pid: number;
  stop(): Promise<void>;
}

/**
 * Starts the server behind VS Code's window in a private network. It runs no agent host of its own: its one way out
 * leads to the host on the Unix socket `hostSocket`.
 */
export async function startEditorServer(options: {
  home: string;
  hostSocket: string;
  token: string;
}): Promise<EditorServer> {
  const { home, hostSocket, token } = options;
  const { nodePrefix, serverMain } = await installVsCode();
  for (const scope of ["Machine", "User"]) {
    await mkdir(join(home, "server/data", scope), { recursive: true });
    await writeFile(join(home, "server/data", scope, "settings.json"), JSON.stringify(SETTINGS));
  }
  const sandbox = [join(nodePrefix, "bin/node"), SANDBOX, hostSocket, String(BRIDGE_PORT)];
  const server = [
    serverMain,
    "--host=127.0.0.1",
    `--port=${EDITOR_PORT}`,
    "--without-connection-token",
    "--accept-server-license-terms",
    "--telemetry-level=off",
    "--disable-workspace-trust",
    `--server-data-dir=${join(home, "server")}`,
    "--agent-host-bridge-host=127.0.0.1",
    `--agent-host-bridge-port=${BRIDGE_PORT}`,
    `--agent-host-bridge-connection-token=${token}`,
  ];
  const env = { HOME: home, TMPDIR: home, PATH: [join(nodePrefix, "bin"), ...SYSTEM_FOLDERS].join(delimiter) };
  const child = spawn("unshare", [...NAMESPACES, ...sandbox, ...server], { cwd: home, env, detached: true });
  const ended = new Promise((resolve) => child.on("close", resolve));
  const stop = async () => {
    child.stdin.destroy();
    await ended;
  };

  let output = "";
  const isListening = await new Promise<boolean>((resolve) => {
    const record = (text: unknown) => {
      output = `${output}${text}`.slice(-4000);
      if (output.includes("Web UI available at")) resolve(true);
    };
    child.on("error", record).stdout.on("data", record);
    child.stderr.on("data", record);
    ended.then(() => resolve(false));
    setTimeout(resolve, START_TIMEOUT_MS, false).unref();
  });
  if (isListening && child.pid) return { url: `http://127.0.0.1:${EDITOR_PORT}`, pid: child.pid, stop };
  await stop();
  throw new Error(`VS Code's server did not start.\n${output}`);
}
