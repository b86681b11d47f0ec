import { parse } from "node:path";
import { type AcpAgentOptions, type KnownAgent, knownAgents } from "@ahp/agent-acp";
import which from "which";
import { ExitCode, Failure, usage } from "../failure.js";
import type { Env } from "../io.js";

export interface AgentChoice {
  agent?: string[];
  provider?: string;
}

const isInstalled = (command: string, env: Env): boolean => !!which.sync(command, { path: env.PATH, nothrow: true });

/** The agents that were named or, if none was, the known ones that are installed. Nothing is ever downloaded. */
export function chosenAgents(
  command: readonly string[],
  { agent = [], provider }: AgentChoice,
  env: Env,
): AcpAgentOptions[] {
  const [program, ...args] = command;
  if (provider !== undefined && program === undefined)
    throw usage("--provider names the command after --. Use --agent.");
  const chosen: AcpAgentOptions[] = [...new Set(agent)].map((name) => knownAgent(name, env));
  if (program !== undefined) {
    if (!isInstalled(program, env)) {
      throw new Failure(ExitCode.Unsupported, `${program} is not a program on the PATH. Install it, or give its path.`);
    }
    const id = provider ?? providerOf(program);
    if (chosen.some((other) => other.provider === id)) throw usage(`Two agents are named ${id}. Give --provider.`);
    chosen.push({ provider: id, command: program, args });
  }
  const agents = chosen.length ? chosen : knownAgents.filter((known) => isInstalled(known.command, env));
  if (agents.length) return [...agents];
  const commands = knownAgents.map((known) => known.command).join(", ");
  const remedy = `Install one, as with \`${knownAgents[0]?.install}\`, or give a command after --.`;
  throw new Failure(ExitCode.Unsupported, `None of ${commands} is on the PATH. ${remedy}`);
}

function knownAgent(name: string, env: Env): KnownAgent {
  const known = knownAgents.find(({ provider }) => provider === name);
  if (!known) {
    const names = knownAgents.map(({ provider }) => provider).join(", ");
    throw usage(`There is no known agent ${name}. Use one of ${names}, or give its command after --.`);
  }
  if (isInstalled(known.command, env)) return known;
  throw new Failure(ExitCode.Unsupported, `${known.command} is not on the PATH. Install it with \`${known.install}\`.`);
}

/** An agent's id also serves as a URI's scheme, so it has only the characters that one may. */
function providerOf(program: string): string {
  const { name } = parse(program);
  const known = knownAgents.find(({ command }) => command === name);
  return (
    known?.provider ??
    (name
      .toLowerCase()
      .replace(/[^a-z\d]+/g, "-")
      .replace(/^[^a-z]+/, "") ||
      "agent")
  );
}
