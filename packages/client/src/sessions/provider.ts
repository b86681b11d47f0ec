import { type AgentInfo, type Problem, ROOT_URI, type RootState, type SessionState } from "@ahp/abstractions";
import type { HostConnection } from "../connection/types.js";
import { contextOf } from "../support/context.js";
import type { WaitOptions } from "../support/options.js";
import { objectsIn } from "../support/plain-data.js";
import { creationFailed, noSuchAgent, noUsableModel, tokenMissing } from "./problems.js";
import type { ProviderStatus } from "./types.js";

/** An agent with no provider id could not be asked for, so it is passed over. */
const agentsIn = (root?: RootState): AgentInfo[] =>
  objectsIn(root?.agents).filter(({ provider }) => typeof provider === "string");

export const agentOf = (host: HostConnection, provider?: string): AgentInfo | undefined =>
  agentsIn(host.root.getSnapshot().state).find((agent) => provider === undefined || agent.provider === provider);

/** A resource that the agent requires, and for which this client has given no token. */
const missingResource = (host: HostConnection, agent?: AgentInfo): string | undefined =>
  objectsIn(agent?.protectedResources).find(
    ({ required, resource }) => required !== false && typeof resource === "string" && !host.isAuthenticated(resource),
  )?.resource;

function lacksModel(agent: AgentInfo): boolean {
  const models = objectsIn(agent.models);
  return (
    models.length > 0 && models.every(({ policyState }) => policyState === "disabled" || policyState === "unconfigured")
  );
}

/**
 * Says whether an agent can take a turn, and if not, why. Without `provider`, it is the host's first agent. It never
 * rejects: a host that can't be reached is `unavailable`, with the problem.
 */
export async function providerStatus(
  host: HostConnection,
  provider?: string,
  options?: WaitOptions,
): Promise<ProviderStatus> {
  const context = contextOf(host);
  const root = host.channel("root", ROOT_URI);
  const loaded = await root.ready(options);
  root.release();
  // The root can be live while tokens are still on their way.
  const connected = loaded.ok ? await host.ready(options) : loaded;
  if (!connected.ok) {
    const { problem } = connected;
    return { status: problem.code === "ProviderOutdated" ? "outdated" : "unavailable", problem };
  }
  const found = agentOf(host, provider);
  if (!found) {
    const offered = agentsIn(host.root.getSnapshot().state).map((other) => other.provider);
    return { status: "unavailable", problem: noSuchAgent(context, provider, offered) };
  }
  const agent = Array.isArray(found.models) ? found : { ...found, models: [] };
  const resource = missingResource(host, agent);
  if (resource) return { status: "authenticationRequired", problem: tokenMissing(context, resource), agent };
  if (lacksModel(agent)) return { status: "misconfigured", problem: noUsableModel(context, agent.provider), agent };
  return { status: "available", agent };
}

/** Hosts report a missing token or a bad setup as an ordinary failed turn. This names the likelier cause. */
export function explain(failure: Problem, host: HostConnection, provider?: string, session?: SessionState): Problem {
  const context = contextOf(host);
  const agent = provider ? agentOf(host, provider) : undefined;
  const resource = missingResource(host, agent);
  if (resource) return tokenMissing(context, resource, failure);
  if (session?.lifecycle === "failed") return creationFailed(context, session.creationError);
  return agent && lacksModel(agent) ? noUsableModel(context, agent.provider) : failure;
}
