import {
  type AgentInfo,
  type AuthRequiredErrorData,
  type AuthRequiredParams,
  fail,
  type ProtectedResourceMetadata,
  type Result,
} from "@ahp/abstractions";
import type { AuthenticatedCall } from "../channels/services.js";
import type { Rpc, RpcOptions } from "../rpc/rpc.js";
import type { Runtime } from "../rpc/runtime.js";
import { deadline, within } from "../support/deadline.js";
import { keepLatest } from "../support/keep-latest.js";
import { ownTimeoutMs } from "../support/limits.js";
import { objectsIn } from "../support/plain-data.js";
import { cancelled, messageOf, withSent } from "../support/problems.js";
import { authFailed, tokenExpired } from "./problems.js";
import { type Grant, TokenLifetimes, type TokenParams } from "./tokens.js";
import type { AuthCallback } from "./types.js";

/** A host chooses which resources it asks about, so only the latest of them are remembered. */
const MAX_RESOURCES = 256;

/** What `Auth` needs to know of the host. */
export interface AuthHost {
  agents(): readonly AgentInfo[] | undefined;
  takesExpiresIn(): boolean;
}

/** What has passed on one transport. */
const newExchange = () => ({
  /** By the grant's key. */
  accepted: new Map<string, Grant>(),
  /** The same, with those that the host has since asked for again. */
  lastTaken: new Map<string, Grant>(),
  /** Tokens that were sent a second time, because the host asked. */
  repeated: new Set<string>(),
  /** The callback's answers that are still to come, by resource. */
  asking: new Map<string, Promise<boolean>>(),
});

/** Gets tokens from the app, and sees that each transport has them. */
export class Auth {
  readonly #runtime: Runtime;
  readonly #callback?: AuthCallback;
  readonly #host: AuthHost;
  readonly #lifetimes: TokenLifetimes;
  /** The resources that the host has advertised or asked for. */
  readonly #resources = new Map<string, ProtectedResourceMetadata>();
  /** Tokens that the app sent by calling `authenticate` itself, by the grant's key. */
  readonly #manual = new Map<string, Grant>();
  #exchange = newExchange();

  constructor(runtime: Runtime, callback: AuthCallback | undefined, host: AuthHost) {
    this.#runtime = runtime;
    this.#callback = callback;
    this.#host = host;
    this.#lifetimes = new TokenLifetimes(runtime.clock);
  }

  has(resource: string): boolean {
    return this.#acceptedFor(resource).some((grant) => this.#lifetimes.secondsLeft(grant) > 0);
  }

  /** Starts a new transport with no tokens. */
  reset(): void {
    this.#exchange = newExchange();
  }

  /** Sends every token that a new transport needs. */
  async restore(rpc: Rpc): Promise<void> {
    for (const grant of this.#manual.values()) if (!this.#lifetimes.secondsLeft(grant)) this.#manual.delete(grant.key);
    if (this.#manual.size) await Promise.all([...this.#manual.values()].map((grant) => this.#offer(rpc, grant)));
    await this.#askAll(rpc, [...this.#resources.values(), ...this.#advertised()], "advertised");
  }

  advertise(rpc: Rpc): void {
    void this.#askAll(rpc, this.#advertised(), "advertised");
  }

  /** Answers `auth/required`. Some hosts name the resource, and others describe it. */
  challenge(rpc: Rpc, params: unknown): void {
    const { resource, reason = "required" } = params as AuthRequiredParams | { resource: string; reason?: string };
    const metadata = typeof resource === "string" ? { resource } : resource;
    const { accepted, lastTaken, repeated } = this.#exchange;
    const all = [...lastTaken.values()].filter(({ params }) => params.resource === metadata.resource);
    // A challenge names no target, so it is about the token that has none, if there is one.
    const general = all.filter((grant) => !grant.params.target);
    for (const grant of general.length ? general : all) {
      if (reason === "expired") this.#lifetimes.markExpired(grant);
      // The host may have lost a good token, so it is sent once more. Twice could go on for ever.
      if (!repeated.has(grant.params.token)) accepted.delete(grant.key);
      repeated.add(grant.params.token);
    }
    void this.#askAll(rpc, [metadata], reason);
  }

  readonly call: AuthenticatedCall = (rpc, method, params, options, done) => {
    if (method === "authenticate") return this.#authenticate(rpc, params as TokenParams, options, done);
    rpc.call(method, params, options, (result) => {
      const refusal = result.ok ? undefined : result.problem.rpc;
      if (refusal?.code !== -32007) return done(result);
      const named = objectsIn((refusal.data as Partial<AuthRequiredErrorData> | undefined)?.resources);
      const resources = named.length ? named : [...this.#resources.values()];
      for (const { key } of resources.flatMap(({ resource }) => this.#acceptedFor(resource))) {
        this.#exchange.accepted.delete(key);
      }
      const asked = this.#askAll(rpc, resources, "required");
      void within(this.#runtime.clock, options.timeoutMs ?? 0, options.signal, asked).then((granted) => {
        if (options.signal?.aborted) done(fail(withSent(cancelled(), true)));
        else if (granted) rpc.call(method, params, options, done);
        else done(result);
      });
    });
  };

  /** The app's own `authenticate`, whose token is remembered for later transports. */
  #authenticate(rpc: Rpc, params: TokenParams, options: RpcOptions, done: (result: Result<unknown>) => void): void {
    const grant = this.#lifetimes.grant({ ...params }, options.queuedForMs);
    this.#send(rpc, grant, options, (result) => {
      if (result.ok && grant.params.token) this.#manual.set(grant.key, grant);
      else if (result.ok) this.#manual.delete(grant.key);
      done(result);
    });
  }

  #send(rpc: Rpc, grant: Grant, options: RpcOptions, done: (result: Result<unknown>) => void): void {
    const { key, params } = grant;
    const { accepted, lastTaken } = this.#exchange;
    const left = this.#lifetimes.secondsLeft(grant);
    if (!left) {
      done(fail(tokenExpired(params.resource)));
      return;
    }
    const expiresIn = left < Infinity && this.#host.takesExpiresIn() ? left : undefined;
    rpc.call("authenticate", { ...params, expiresIn }, options, (result) => {
      for (const grants of result.ok ? [accepted, lastTaken] : []) {
        // An empty token revokes the one before it.
        if (params.token) grants.set(key, grant);
        else grants.delete(key);
      }
      done(result);
    });
  }

  /** Sends a token that no call of the app waits for, and says whether the host took it. */
  #offer(rpc: Rpc, grant: Grant): Promise<boolean> {
    return new Promise((resolve) =>
      this.#send(rpc, grant, { mustEnd: true }, (result) => {
        if (!result.ok && !rpc.reason) this.#runtime.report(result.problem);
        resolve(result.ok);
      }),
    );
  }

  #acceptedFor(resource: string): Grant[] {
    return [...this.#exchange.accepted.values()].filter(({ params }) => params.resource === resource);
  }

  #advertised(): ProtectedResourceMetadata[] {
    return objectsIn(this.#host.agents()).flatMap((agent) => objectsIn(agent.protectedResources));
  }

  /** Says whether the host now has a token for any of them. A slow callback goes on, but is not waited for. */
  async #askAll(rpc: Rpc, resources: readonly ProtectedResourceMetadata[], reason: string): Promise<boolean> {
    const callback = this.#callback;
    if (!callback || !resources.length || rpc.reason) return false;
    const { clock, limits } = this.#runtime;
    const { asking } = this.#exchange;
    const answers = resources.map((metadata) => {
      const name = metadata.resource;
      if (typeof name !== "string") return false;
      this.#resources.set(name, metadata);
      keepLatest(this.#resources, MAX_RESOURCES);
      const answer = asking.get(name) ?? this.#ask(rpc, callback, metadata, reason).finally(() => asking.delete(name));
      asking.set(name, answer);
      return answer;
    });
    return !!(await within(clock, ownTimeoutMs(limits), rpc.signal, Promise.all(answers)))?.includes(true);
  }

  async #ask(rpc: Rpc, callback: AuthCallback, metadata: ProtectedResourceMetadata, reason: string): Promise<boolean> {
    const { resource } = metadata;
    try {
      // Deferred, so that the app's code never runs in the middle of a frame.
      const credential = await Promise.resolve().then(() => callback(metadata, { reason, signal: rpc.signal }));
      const { token, scopes, expiresIn, target, accountId } =
        typeof credential === "string" ? ({ token: credential } as TokenParams) : (credential ?? ({} as TokenParams));
      // An empty token would sign every client out.
      if (!token || rpc.reason) return false;
      const grant = this.#lifetimes.grant({ resource, token, scopes, expiresIn, target, accountId });
      const known = this.#exchange.accepted.get(grant.key);
      if (known?.params.token === token && this.#lifetimes.secondsLeft(known)) return true;
      const isTaken = await this.#offer(rpc, grant);
      if (isTaken && expiresIn) this.#renewAtExpiry(rpc, grant, metadata);
      return isTaken;
    } catch (cause) {
      if (!rpc.reason) this.#runtime.report(authFailed(resource, this.#runtime.quote(messageOf(cause))), cause);
      return false;
    }
  }

  /** Not every host says when a token has run out, and one that was not told its lifetime cannot. */
  #renewAtExpiry(rpc: Rpc, grant: Grant, metadata: ProtectedResourceMetadata): void {
    if (rpc.reason) return;
    const { clock } = this.#runtime;
    const clear = deadline(clock, grant.expiresAt - clock.now(), rpc.signal, () => {
      clear();
      if (this.#exchange.accepted.get(grant.key) === grant) void this.#askAll(rpc, [metadata], "expired");
    });
  }
}
