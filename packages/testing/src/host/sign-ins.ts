import { type AuthenticateParams, ErrorCode, type McpServerCustomization } from "@ahp/abstractions";
import type { Environment } from "./environment.js";
import { Hook } from "./hook.js";
import type { Channels } from "./state/channels.js";
import { RpcError } from "./wire/rpc-error.js";

interface Needs {
  readonly env: Environment;
  readonly channels: Channels;
}

/** The MCP servers that tool calls sign in to, and which of them have a token. */
export class SignIns {
  readonly onGranted = new Hook<[]>();
  readonly #env: Environment;
  readonly #channels: Channels;
  /** The resources of every server so far. */
  readonly #resources = new Set<string>();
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

  has(_session: string, resource: string): boolean {
    return this.#granted.has(resource);
  }

  /** Takes a token for a server's resource. Returns false if the resource is no server's. */
  authenticate({ resource, token }: AuthenticateParams): boolean {
    if (!this.#resources.has(resource)) return false;
    const valid = token !== "" && (this.#env.options.acceptToken?.(token, resource) ?? true);
    if (valid) this.#granted.add(resource);
    else this.#granted.delete(resource);
    if (!valid && token !== "" && !this.#env.vscode) {
      throw new RpcError(ErrorCode.AuthRequired, `The token for ${resource} was refused.`, {
        resources: [{ resource }],
      });
    }
    this.onGranted.run();
    return true;
  }

  forgetTokens(): void {
    this.#granted.clear();
  }

  #serversOf(session: string): McpServerCustomization[] {
    return this.#channels.state("session", session)?.customizations?.filter((one) => one.type === "mcpServer") ?? [];
  }
}
