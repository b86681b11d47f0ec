import {
  type AgentInfo,
  fail,
  ok,
  type ProtectedResourceMetadata,
  ROOT_URI,
  type RootState,
  type SessionConfigSchema,
} from "@ahp/abstractions";
import type { Agent, AgentContext, AgentDetails } from "../agent.js";
import { isSameJson } from "../rules/consequences.js";
import { kindOfUri } from "../rules/uris.js";
import type { Sender } from "../sessions/change.js";
import type { Sequencer } from "../state/sequencer.js";
import type { Storage } from "../store/storage.js";
import { nextTask } from "../support/next-task.js";
import { checkedCopy, checkedSchema, jsonCopy } from "../support/outgoing.js";
import { clip, invalidOption, problemOf, providerNotFound } from "../support/problems.js";
import type { Runtime } from "../support/runtime.js";

/** The model that stands for an agent's first, whatever that is. */
export const DEFAULT_MODEL = "default";

/** Asks our own client to name sessions `<provider>:/<id>`, the only form that VS Code's window lists. */
const ROOT_META = { "ahp.sessionScheme": "provider" };

/** An agent, and what clients are told of it just now. */
export interface Served {
  readonly agent: Agent;
  readonly info: AgentInfo;
  readonly config: SessionConfigSchema | undefined;
  readonly isConfigUnknown: boolean;
}

function describe(agent: Agent, details: AgentDetails, before?: Served): Served {
  const { provider, protectedResources, forks = true, multipleDirectories } = agent;
  const models = details.models ?? before?.info.models ?? [];
  const described: AgentInfo = {
    provider,
    displayName: details.displayName ?? before?.info.displayName ?? provider,
    description: details.description ?? before?.info.description ?? "",
    models: (models.length > 0 ? models : [{ id: DEFAULT_MODEL, name: "Default" }]).map((one) => ({
      ...one,
      provider,
    })),
    protectedResources: protectedResources && [...protectedResources],
    capabilities: {
      multipleChats: forks ? { fork: true } : {},
      multipleWorkingDirectories: multipleDirectories ? { immutablePrimary: true } : undefined,
    },
  };
  const [info = described] = checkedCopy({ type: "root/agentsChanged", agents: [described] }).agents;
  if (!details.config) return { config: undefined, isConfigUnknown: false, ...before, agent, info };
  if (details.config === "unknown") return { agent, info, config: undefined, isConfigUnknown: true };
  return { agent, info, config: checkedSchema(details.config), isConfigUnknown: false };
}

/** The host's agents, which are the root channel's state. */
export class AgentRegistry {
  readonly #served = new Map<string, Served>();
  readonly #runtime: Runtime;
  readonly #sequencer: Sequencer;
  #closed = false;

  constructor(agents: readonly Agent[], runtime: Runtime, sequencer: Sequencer) {
    this.#runtime = runtime;
    this.#sequencer = sequencer;
    if (!Array.isArray(agents) || agents.length === 0) throw invalidOption("agents", "must list at least one agent");
    for (const agent of agents) {
      const provider = agent?.provider;
      if (
        typeof provider !== "string" ||
        !/^[a-z][a-z\d+.-]*$/i.test(provider) ||
        kindOfUri(`${provider}:/id`) !== "session"
      ) {
        throw invalidOption("agents", "a provider must be a letter followed by letters, digits, +, - or .");
      }
      if (typeof agent.run !== "function") throw invalidOption("agents", `"${provider}" has no run method`);
      if (this.#served.has(provider)) throw invalidOption("agents", `two have the provider "${provider}"`);
      this.#served.set(provider, describe(agent, agent));
    }
  }

  get root(): RootState {
    return { agents: [...this.#served.values()].map(({ info }) => info), _meta: ROOT_META };
  }

  find(provider: string): Served | undefined {
    return this.#served.get(provider);
  }

  /** With no provider, the first. Throws if there is no such agent. */
  require(provider: string | undefined): Served {
    const [first] = this.#served.values();
    const served = provider === undefined ? first : this.#served.get(provider);
    if (served) return served;
    const known = [...this.#served.keys()].join(", ");
    throw providerNotFound(`This host has no agent "${clip(provider ?? "")}". It has: ${known}.`);
  }

  /** The agents that advertise a protected resource. */
  guarding(resource: string): Agent[] {
    return [...this.#served.values()]
      .filter(({ info }) => info.protectedResources?.some((one) => one.resource === resource))
      .map(({ agent }) => agent);
  }

  /** The resources that an agent requires, and for which this sender has no token that is still good. */
  missingTokens({ info }: Served, { tokens }: Sender): ProtectedResourceMetadata[] {
    const now = this.#runtime.clock.now();
    return (info.protectedResources ?? []).filter(
      ({ resource, required = true }) => required && (tokens?.get(resource)?.expiresAt ?? now) <= now,
    );
  }

  /** Gives each agent its context. It never rejects. */
  async start(storage: Storage): Promise<void> {
    for (const { agent } of [...this.#served.values()]) {
      if (!agent.start) continue;
      const context = await this.#contextFor(agent, storage);
      void this.#runtime.guard(`The start of the agent "${agent.provider}"`, () => agent.start?.(context));
    }
  }

  async close(): Promise<void> {
    if (this.#closed) return;
    this.#closed = true;
    const closing = [...this.#served.values()].map(({ agent }) =>
      this.#runtime.guard(`The closing of the agent "${agent.provider}"`, () => agent.close?.()),
    );
    await Promise.all(closing);
  }

  async #contextFor(agent: Agent, storage: Storage): Promise<AgentContext> {
    const key = `agent:${agent.provider}`;
    // The storage has reported a failure already, and the agent can do without.
    let data = (await storage.readJson<{ data: unknown }>(key).catch(() => undefined))?.data;
    return {
      get data() {
        return data;
      },
      async save(next) {
        try {
          const copy = jsonCopy(next);
          await storage.write(() => [{ type: "putValue", key, value: JSON.stringify({ data: copy }) }]);
          data = copy;
          return ok();
        } catch (cause) {
          // Or an agent that tries again at once would starve the sockets.
          await nextTask();
          return fail(problemOf(cause, "Saving the agent's data"));
        }
      },
      update: (details) =>
        void this.#runtime.guard(`An update of the agent "${agent.provider}"`, () => this.#update(agent, details)),
      report: this.#runtime.report,
    };
  }

  #update(agent: Agent, details: AgentDetails): void {
    const before = this.#served.get(agent.provider);
    const after = describe(agent, details, before);
    this.#served.set(agent.provider, after);
    if (isSameJson(before?.info, after.info)) return;
    this.#sequencer.publish({ channel: ROOT_URI, action: { type: "root/agentsChanged", agents: this.root.agents } });
  }
}
