import {
  type AuthenticateParams,
  type AuthRequiredErrorData,
  fail,
  type ProtectedResourceMetadata,
  type Result,
  type RootState,
} from "@ahp/abstractions";
import type { Rpc, RpcOptions } from "../rpc/rpc.js";
import type { Runtime } from "../rpc/runtime.js";
import { deadline } from "../support/deadline.js";
import { cancelled, messageOf, withSent } from "../support/problems.js";
import { authFailed } from "./problems.js";
import type { AuthCallback } from "./types.js";

type Grant = Omit<AuthenticateParams, "channel">;

/** Gets tokens from the app, and sees that each connection has them. */
export class Auth {
  readonly #runtime: Runtime;
  readonly #callback?: AuthCallback;
  /** Every resource that the host has advertised or asked for. */
  readonly #resources = new Map<string, ProtectedResourceMetadata>();
  /** Tokens that the app sent by calling `authenticate` itself. */
  readonly #manual = new Map<string, Grant>();
  /** These three describe the latest connection. */
  #accepted = new Map<string, string>();
  #repeated = new Set<string>();
  #asking = new Map<string, Promise<boolean>>();

  constructor(runtime: Runtime, callback?: AuthCallback) {
    this.#runtime = runtime;
    this.#callback = callback;
  }

  has(resource: string): boolean {
    return this.#accepted.has(resource);
  }

  /** Starts a new connection with no tokens. */
  reset(): void {
    this.#accepted = new Map();
    this.#repeated = new Set();
    this.#asking = new Map();
  }

  /** Sends every token that a new connection needs. */
  async restore(rpc: Rpc, root?: RootState): Promise<void> {
    if (this.#manual.size) await Promise.all([...this.#manual.values()].map((grant) => this.#send(rpc, grant)));
    await this.#askAll(rpc, [...this.#resources.values(), ...advertisedIn(root)], "advertised");
  }

  advertise(rpc: Rpc, root?: RootState): void {
    void this.#askAll(rpc, advertisedIn(root), "advertised");
  }

  /** Answers `auth/required`. */
  challenge(rpc: Rpc, resource: ProtectedResourceMetadata, reason = "required"): void {
    const token = this.#accepted.get(resource.resource);
    // The host may have lost a good token, so it is sent once more. Twice could go on for ever.
    if (token !== undefined && !this.#repeated.has(token)) {
      this.#repeated.add(token);
      this.#accepted.delete(resource.resource);
    }
    void this.#askAll(rpc, [resource], reason);
  }

  /** Makes a call. If the host wants a token and the app has one, sends it and calls once more. */
  call(
    rpc: Rpc,
    method: string,
    params: object | undefined,
    options: RpcOptions,
    done: (result: Result<unknown>) => void,
  ): void {
    rpc.call(method, params, options, (result) => {
      if (method === "authenticate") {
        if (result.ok) this.#remember(params as Grant);
      } else if (!result.ok && result.problem.rpc?.code === -32007) {
        const named = (result.problem.rpc.data as Partial<AuthRequiredErrorData> | undefined)?.resources;
        const resources = Array.isArray(named) && named.length ? named : [...this.#resources.values()];
        for (const resource of resources) this.#accepted.delete(resource?.resource);
        let over = false;
        const clear = deadline(this.#runtime.clock, options.timeoutMs ?? 0, options.signal, (aborted) => {
          over = true;
          clear();
          done(aborted ? fail(withSent(cancelled(), true)) : result);
        });
        void this.#askAll(rpc, resources, "required").then((granted) => {
          clear();
          if (over) return;
          if (granted) rpc.call(method, params, options, done);
          else done(result);
        });
        return;
      }
      done(result);
    });
  }

  #remember({ resource, token, scopes }: Grant): void {
    // Its `expiresIn` would be out of date by the next connection.
    this.#manual.set(resource, { resource, token, scopes });
    this.#accepted.set(resource, token);
    if (token) return;
    this.#manual.delete(resource);
    this.#accepted.delete(resource);
  }

  /** Says whether the host now has a token for any of them. A slow callback goes on, but is not waited for. */
  #askAll(rpc: Rpc, resources: readonly ProtectedResourceMetadata[], reason: string): Promise<boolean> {
    const callback = this.#callback;
    if (!callback || !resources.length || rpc.reason) return Promise.resolve(false);
    const { clock, limits } = this.#runtime;
    const asking = this.#asking;
    const answers = resources.map((metadata) => {
      const name = metadata?.resource;
      if (typeof name !== "string") return false;
      this.#resources.set(name, metadata);
      const answer = asking.get(name) ?? this.#ask(rpc, callback, metadata, reason).finally(() => asking.delete(name));
      asking.set(name, answer);
      return answer;
    });
    return new Promise((resolve) => {
      const finish = (granted: boolean): void => {
        clear();
        resolve(granted);
      };
      const clear = deadline(clock, limits.requestTimeoutMs, rpc.signal, () => finish(false));
      void Promise.all(answers).then((all) => finish(all.includes(true)));
    });
  }

  async #ask(rpc: Rpc, callback: AuthCallback, metadata: ProtectedResourceMetadata, reason: string): Promise<boolean> {
    const { resource } = metadata;
    try {
      // Deferred, so that the app's code never runs in the middle of a frame.
      const credential = await Promise.resolve().then(() => callback(metadata, { reason, signal: rpc.signal }));
      const grant = typeof credential === "string" ? { token: credential } : credential;
      // An empty token would sign every client out.
      if (!grant?.token || rpc.reason) return false;
      const { token, scopes, expiresIn } = grant;
      return this.#accepted.get(resource) === token || (await this.#send(rpc, { resource, token, scopes, expiresIn }));
    } catch (cause) {
      if (!rpc.reason) this.#runtime.report(authFailed(resource, messageOf(cause)), cause);
      return false;
    }
  }

  #send(rpc: Rpc, grant: Grant): Promise<boolean> {
    return new Promise((resolve) =>
      rpc.call("authenticate", grant, {}, (result) => {
        if (result.ok) this.#accepted.set(grant.resource, grant.token);
        else if (!rpc.reason) this.#runtime.report(result.problem);
        resolve(result.ok);
      }),
    );
  }
}

const advertisedIn = (root?: RootState): ProtectedResourceMetadata[] =>
  Array.isArray(root?.agents) ? root.agents.flatMap((agent) => agent?.protectedResources ?? []) : [];
