import { type AuthenticateTarget, ErrorCode, type McpServerCustomization } from "@ahp/abstractions";
import type { Environment } from "./environment.js";
import { Hook } from "./hook.js";
import type { Channels } from "./state/channels.js";
import { invalidParams, RpcError } from "./wire/rpc-error.js";

interface Needs {
  readonly env: Environment;
  readonly channels: Channels;
}

const keyOf = (session: string, resource: string) => JSON.stringify([session, resource]);

/** The MCP servers that tool calls sign in to, and which of them have a token. */
export class SignIns {
  readonly onGranted = new Hook<[]>();
  readonly #env: Environment;
  readonly #channels: Channels;
  /** The resources of every server so far. */
  readonly #resources = new Set<string>();
  /** A resource, for a token that serves every server, or the key of the one server that it serves. */
  readonly #granted = new Set<string>();

  constructor({ env, channels }: Needs) {
    this.#env = env;
    this.#channels = channels;
  }

  /** The id of the session's server for a resource. The server is added to the session the first time. */
  serverFor(session: string, resource: string): string {
    this.#resources.add(resource);
    const known = this.#serversOf(session).find(({ uri }) => uri === resource);
    if (known) return known.id;
    const id = this.#env.nextId("mcp-server");
    const customization = { type: "mcpServer", id, uri: resource, name: id, state: { kind: "ready" } } as const;
    this.#channels.apply(session, { type: "session/customizationUpdated", customization });
    return id;
  }

  has(session: string, resource: string): boolean {
    return this.#granted.has(resource) || this.#granted.has(keyOf(session, resource));
  }

  /** Takes a token that has no target. Returns false if the resource is no server's. */
  authenticate(resource: string, token: string): boolean {
    if (!this.#resources.has(resource)) return false;
    this.#take(resource, resource, token);
    return true;
  }

  /** Takes a token that serves only one server of one session. */
  authenticateServer({ session, customizationId }: AuthenticateTarget, resource: string, token: string): void {
    const server = this.#serversOf(session).find(({ id }) => id === customizationId);
    if (!server) throw invalidParams("The target is not an MCP server of a session.");
    const { uri, state } = server;
    if (resource !== (state.kind === "authRequired" ? state.resource.resource : uri)) {
      throw invalidParams(`The target doesn't use the resource ${resource}.`);
    }
    this.#take(keyOf(session, resource), resource, token);
  }

  forgetTokens(): void {
    this.#granted.clear();
  }

  #take(key: string, resource: string, token: string): void {
    const valid = token !== "" && (this.#env.options.acceptToken?.(token, resource) ?? true);
    if (valid) this.#granted.add(key);
    else this.#granted.delete(key);
    if (!valid && token !== "" && !this.#env.vscode) {
      throw new RpcError(ErrorCode.AuthRequired, `The token for ${resource} was refused.`, {
        resources: [{ resource }],
      });
    }
    this.onGranted.run();
  }

  #serversOf(session: string): McpServerCustomization[] {
    return this.#channels.state("session", session)?.customizations?.filter((one) => one.type === "mcpServer") ?? [];
  }
}
