import { realpathSync } from "node:fs";
import { type AcpAgentOptions, acpAgent } from "@ahp/agent-acp";
import { AhpError, unwrap } from "@ahp/client";
import { createHost, type Host, type SessionStore } from "@ahp/host";
import { folders, type Listener, listen } from "@ahp/host/node";
import { sqliteStore } from "@ahp/store-sqlite";
import { publishHost } from "@ahp/transport-ws/discovery";
import { aborted, type Context } from "../context.js";
import { ExitCode, Failure, reasonOf, usage } from "../failure.js";
import { type AgentChoice, chosenAgents } from "../hosting/agents.js";
import { filesOf, savedPort, savedToken, savePort } from "../hosting/saved.js";
import { causeOf, failureOf } from "../problems.js";
import { VERSION } from "../version.js";

export interface ServeAgentsOptions extends AgentChoice {
  port?: number;
  token?: string;
  allowOrigin?: string[];
  /** In seconds, as are the other timeouts. */
  startTimeout?: number;
  silenceTimeout?: number;
  toolTimeout?: number;
  cancelTimeout?: number;
  idleTimeout?: number;
  maxProcesses?: number;
}

export async function host(context: Context, command: readonly string[], options: ServeAgentsOptions): Promise<void> {
  const { io, print, secrets, signal } = context;
  if (options.token === "") throw usage("--token is empty. Give a token, or leave the option out.");
  const { maxProcesses = 1 } = options;
  if (!Number.isInteger(maxProcesses) || maxProcesses < 1) throw usage("--max-processes takes a whole number above 0.");
  const agents = chosenAgents(command, options, io.env);
  const folder = realpathSync(io.cwd);
  const files = filesOf(folder);
  // The store comes first, since its lock keeps a second host away from the other files.
  const store = openStore(files.sessions, folder);
  const closers: (() => unknown)[] = [() => store.close?.()];
  try {
    const token = options.token ?? savedToken(files.token);
    secrets.add(token);
    const served = createHost({
      agents: agents.map((agent) => acpAgent({ ...agent, ...limitsIn(options), hostToken: token })),
      store,
      workspace: folders([folder]),
      serverInfo: { name: "ahp", version: VERSION },
      onProblem: ({ detail }) => print.warning(detail),
    });
    closers[0] = served.close;
    const listener = await listenOnLoopback(context, served, { ...options, token }, savedPort(files.port));
    closers.push(listener.close);
    savePort(files.port, listener.url);
    // Clients follow a restarted host by its label.
    closers.push(unwrap(await publishHost({ url: listener.url, token, label: `ahp host in ${folder}` })).withdraw);

    print.line(listener.url);
    const names = agents.map(({ provider }) => provider).join(", ");
    const tokenPlace = options.token === undefined ? `in ${files.token}` : "the one that you gave";
    for (const line of greeting(names, folder, listener.url, tokenPlace)) print.progress(line);
    await aborted(signal);
  } finally {
    for (const close of closers.reverse()) await close();
  }
}

function openStore(file: string, folder: string): SessionStore {
  try {
    return sqliteStore(file);
  } catch (error) {
    if (!AhpError.is(error)) throw error;
    if (error.code !== "Conflict") throw failureOf(error.problem, { remedy: error.problem.remedy });
    throw new Failure(
      ExitCode.Failed,
      `Another \`ahp host\` serves ${folder}. Use it with \`ahp chat\`, or stop it first.`,
    );
  }
}

const milliseconds = (seconds: number | undefined) => seconds && seconds * 1000;

const limitsIn = (options: ServeAgentsOptions): Partial<AcpAgentOptions> => ({
  startTimeoutMs: milliseconds(options.startTimeout),
  silenceTimeoutMs: milliseconds(options.silenceTimeout),
  toolTimeoutMs: milliseconds(options.toolTimeout),
  cancelTimeoutMs: milliseconds(options.cancelTimeout),
  idleTimeoutMs: milliseconds(options.idleTimeout),
  maxProcesses: options.maxProcesses,
});

async function listenOnLoopback(
  { print }: Context,
  served: Host,
  options: ServeAgentsOptions,
  lastPort: number,
): Promise<Listener> {
  const on = (port: number) => listen(served, { port, token: options.token, allowedOrigins: options.allowOrigin });
  try {
    return await on(options.port ?? lastPort);
  } catch (error) {
    if (options.port !== undefined || !lastPort) {
      throw new Failure(
        ExitCode.Failed,
        `${AhpError.is(error) ? causeOf(error.problem) : reasonOf(error)} Choose another --port.`,
      );
    }
    print.warning(`Port ${lastPort}, which this folder had last time, is not free. The address has changed.`);
    return on(0);
  }
}

const greeting = (agents: string, folder: string, url: string, tokenPlace: string): string[] => [
  `Serving ${agents} in ${folder}, until Ctrl-C.`,
  "An agent runs with your rights: this is no sandbox.",
  "",
  "From a terminal:",
  "  ahp chat",
  '  ahp run "Explain this folder" --local',
  "From VS Code, in your settings:",
  '  "chat.remoteAgentHostsEnabled": true,',
  '  "chat.remoteAgentHosts": [',
  `    { "name": "ahp", "address": "${new URL(url).host}", "connectionToken": "TOKEN" }`,
  "  ]",
  `TOKEN is ${tokenPlace}`,
];
