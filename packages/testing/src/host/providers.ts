import { type AgentInfo, ErrorCode, type ErrorInfo, type ProtectedResourceMetadata, ROOT_URI } from "@ahp/abstractions";
import type { Environment } from "./environment.js";
import { PROVIDER_STATUSES, type ProviderStatus, type TestAgent } from "./options.js";
import type { Channels } from "./state/channels.js";
import type { Connection } from "./wire/connection.js";
import type { Network } from "./wire/network.js";
import { RpcError } from "./wire/rpc-error.js";

const OUTDATED_VERSION = "0.1.0";

function withStatus(agent: TestAgent, status: ProviderStatus): TestAgent {
  if (PROVIDER_STATUSES.includes(status)) return { ...agent, status };
  throw new RangeError(`"${status}" is no provider status. Use one of: ${PROVIDER_STATUSES.join(", ")}.`);
}

function describe({ status, ...agent }: TestAgent): AgentInfo {
  const { provider, models = [{ id: "test-model", provider, name: "Test model" }] } = agent;
  const signIn = [{ resource: "https://auth.example", resource_name: "Test sign-in", required: true }];
  return {
    displayName: "Test agent",
    description: "A deterministic agent that needs no model.",
    capabilities: { multipleChats: { fork: true, sideChat: true }, multipleWorkingDirectories: {} },
    ...(status === "authenticationRequired" && { protectedResources: signIn }),
    ...agent,
    models: status === "misconfigured" ? models.map((model) => ({ ...model, policyState: "unconfigured" })) : models,
  };
}

interface Needs {
  readonly env: Environment;
  readonly network: Network;
  readonly channels: Channels;
}

/** The agents on offer, their statuses, and the tokens that they need. */
export class Providers {
  readonly #env: Environment;
  readonly #network: Network;
  readonly #channels: Channels;
  #agents: readonly TestAgent[];
  /** Resources for which any client has sent a token. A turn outlives the socket that started it. */
  readonly #granted = new Set<string>();

  constructor({ env, network, channels }: Needs) {
    const { agents = [{ provider: "test" }], providerStatus = "available" } = env.options;
    this.#env = env;
    this.#network = network;
    this.#channels = channels;
    this.#agents = agents.map((agent: TestAgent) => withStatus(agent, agent.status ?? providerStatus));
  }

  get defaultProvider(): string {
    return (this.advertised()[0] ?? this.#agents[0])?.provider ?? "test";
  }

  /** A version belongs to the whole host, so one outdated provider dates all of it. */
  get protocolVersions(): readonly string[] {
    if (this.#agents.some(({ status }) => status === "outdated")) return [OUTDATED_VERSION];
    return this.#env.versions;
  }

  advertised(): AgentInfo[] {
    return this.#agents.filter(({ status }) => status !== "unavailable").map(describe);
  }

  /** Read from the root state, so that an emitted `root/agentsChanged` counts too. */
  find(provider: string): AgentInfo | undefined {
    return this.#channels.require("root", ROOT_URI).agents.find((agent) => agent.provider === provider);
  }

  setStatus(status: ProviderStatus, provider = this.#agents[0]?.provider): void {
    if (provider === undefined || !this.#agents.some((agent) => agent.provider === provider)) {
      throw new RangeError(`This host has no agent "${provider}". Name it in the agents option.`);
    }
    this.#agents = this.#agents.map((agent) => (agent.provider === provider ? withStatus(agent, status) : agent));
    this.#channels.apply(ROOT_URI, { type: "root/agentsChanged", agents: this.advertised() });
    if (status === "authenticationRequired") {
      for (const resource of this.find(provider)?.protectedResources ?? []) this.#revoke(resource, "required");
    }
    if (status === "outdated") this.#network.forgetClients();
  }

  uses(resource: string): boolean {
    return this.#resources().some((one) => one.resource === resource);
  }

  authenticate(connection: Connection, resource: string, token: string): void {
    const resources = this.#resources();
    if (!this.uses(resource)) {
      throw new RpcError(ErrorCode.AuthRequired, `No agent uses the resource ${resource}.`, { resources });
    }
    const valid = token !== "" && (this.#env.options.acceptToken?.(token, resource) ?? true);
    for (const holder of [connection.authenticated, this.#granted]) {
      if (valid) holder.add(resource);
      else holder.delete(resource);
    }
    // VS Code takes any token, and finds out only when a turn runs.
    if (!valid && token !== "" && !this.#env.vscode) {
      throw new RpcError(ErrorCode.AuthRequired, `The token for ${resource} was refused.`, { resources });
    }
  }

  demandTokens(connection: Connection, provider: string): void {
    const resources = this.#env.vscode ? [] : this.#lacking(provider, connection.authenticated);
    if (resources.length > 0) throw new RpcError(ErrorCode.AuthRequired, "Authenticate first.", { resources });
  }

  /** Why the provider can't start a session, if it can't. */
  configurationFault(provider: string, model?: string): ErrorInfo | undefined {
    const agent = this.find(provider);
    if (!agent) return { errorType: "providerUnavailable", message: `This host has no agent "${provider}".` };
    const usable = agent.models.filter(({ policyState = "enabled" }) => policyState === "enabled");
    if (agent.models.length > 0 && usable.length === 0) {
      return { errorType: "misconfigured", message: `The agent "${provider}" has no usable model.` };
    }
    if (model === undefined || usable.some(({ id }) => id === model)) return undefined;
    return { errorType: "unknownModel", message: `The agent "${provider}" has no model "${model}".` };
  }

  /** Why a turn can't run for want of a token, if it can't. Clients are asked for each that is lacking. */
  challenge(provider: string): ErrorInfo | undefined {
    const lacking = this.#lacking(provider, this.#granted);
    if (lacking.length === 0) return undefined;
    for (const resource of lacking) this.#revoke(resource, "required");
    const message = `No token for ${lacking.map(({ resource }) => resource).join(", ")}.`;
    return { errorType: this.#env.vscode ? "query" : "authenticationRequired", message };
  }

  expireTokens(): void {
    for (const resource of this.#resources()) {
      if (this.#granted.has(resource.resource)) this.#revoke(resource, "expired");
    }
  }

  forgetTokens(): void {
    this.#granted.clear();
  }

  #resources(): ProtectedResourceMetadata[] {
    return this.#channels.require("root", ROOT_URI).agents.flatMap((agent) => agent.protectedResources ?? []);
  }

  #lacking(provider: string, held: ReadonlySet<string>): ProtectedResourceMetadata[] {
    const resources = this.find(provider)?.protectedResources ?? [];
    return resources.filter(({ resource, required = true }) => required && !held.has(resource));
  }

  #revoke(resource: ProtectedResourceMetadata, reason: "required" | "expired"): void {
    this.#granted.delete(resource.resource);
    for (const { authenticated } of this.#network.connections) authenticated.delete(resource.resource);
    const params = { channel: ROOT_URI, resource, reason };
    if (!this.#env.vscode || reason === "expired") this.#channels.notify("auth/required", params);
  }
}
