import { type AgentInfo, type Problem, ROOT_URI, type SessionState } from "@ahp/abstractions";
import type { HostConnection } from "../connection/types.js";
import { contextOf } from "../support/context.js";
import type { WaitOptions } from "../support/options.js";
import { creationFailed, noSuchAgent, noUsableModel, tokenMissing } from "./problems.js";
import type { ProviderStatus } from "./types.js";

export const agentOf = (host: HostConnection, provider?: string): AgentInfo | undefined =>
  host.root.getSnapshot().state?.agents.find((agent) => provider === undefined || agent.provider === provider);

const lacksToken = (host: HostConnection, agent?: AgentInfo): string | undefined =>
  agent?.protectedResources?.find(({ required, resource }) => required !== false && !host.isAuthenticated(resource))
    ?.resource;

const lacksModel = ({ models }: AgentInfo): boolean =>
  models.length > 0 && models.every(({ policyState }) => policyState === "disabled" || policyState === "unconfigured");

/** Says whether an agent can take a turn, and if not, why. Without `provider`, it is the host's first agent. */
export async function providerStatus(
  host: HostConnection,
  provider?: string,
  options?: WaitOptions,
): Promise<ProviderStatus> {
  const root = host.channel("root", ROOT_URI);
  const loaded = await root.ready(options);
  root.release();
  // The root can be live while tokens are still on their way.
  const connected = loaded.ok ? await host.ready(options) : loaded;
  if (!connected.ok) {
    const { problem } = connected;
    return { status: problem.code === "ProviderOutdated" ? "outdated" : "unavailable", problem };
  }
  const agent = agentOf(host, provider);
  if (!agent) {
    const offered = host.root.getSnapshot().state?.agents.map((other) => other.provider) ?? [];
    return { status: "unavailable", problem: noSuchAgent(provider, offered) };
  }
  const resource = lacksToken(host, agent);
  if (resource) return { status: "authenticationRequired", problem: tokenMissing(resource), agent };
  if (lacksModel(agent)) return { status: "misconfigured", problem: noUsableModel(agent.provider), agent };
  return { status: "available", agent };
}

/** Hosts report a missing token or a bad setup as an ordinary failed turn. This names the likelier cause. */
export function explain(failure: Problem, host: HostConnection, session?: SessionState): Problem {
  const agent = session && agentOf(host, session.provider);
  const resource = lacksToken(host, agent);
  if (resource) return tokenMissing(resource, failure);
  if (session?.lifecycle === "failed") return creationFailed(contextOf(host), session.creationError);
  return agent && lacksModel(agent) ? noUsableModel(agent.provider) : failure;
}
