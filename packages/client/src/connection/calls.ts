import { fail, ok, type Result } from "@ahp/abstractions";
import { context } from "@opentelemetry/api";
import type { Channels } from "../channels/channels.js";
import { connectionReplaced, notConnected } from "../channels/problems.js";
import type { ChannelServices, UnsentCall } from "../channels/services.js";
import type { CallOptions } from "../channels/types.js";
import type { Rpc, RpcOptions } from "../rpc/rpc.js";
import { deadline, refusalToWait } from "../support/deadline.js";
import { copyOf } from "../support/plain-data.js";
import { cancelled, unencodable, withSent } from "../support/problems.js";
import type { Outbox } from "./outbox.js";
import { managedMethod } from "./problems.js";

/** Sending one of these behind the connection's back would leave a channel `live` and wrong. */
const MANAGED = /* @__PURE__ */ new Set(["initialize", "reconnect", "unsubscribe", "dispatchAction"]);

type Done = (result: Result<unknown>) => void;

/** The app's requests and notifications, which wait for a connection and are sent at most once. */
export class Calls {
  readonly #services: ChannelServices;
  readonly #channels: Channels;
  readonly #mayWaitForToken: boolean;

  constructor(services: ChannelServices, outbox: Outbox, channels: Channels, mayWaitForToken: boolean) {
    this.#mayWaitForToken = mayWaitForToken;
    this.#services = services;
    this.#channels = channels;
    const { status } = services;
    status.onChange(() => {
      if (status.connected) outbox.flush();
      else outbox.refuse(connectionReplaced(), (call) => call.generation !== undefined);
      if (status.refusal) outbox.refuse(status.refusal);
    });
  }

  request(method: string, given: object | undefined, options: CallOptions = {}): Promise<Result<unknown>> {
    return new Promise((resolve) => {
      const done = this.#watching(method, given, resolve);
      this.#whenConnected(method, given, options, done, (rpc, params, rest) =>
        this.#services.call(rpc, method, params, rest, done),
      );
    });
  }

  notify(method: string, given: unknown, options: CallOptions = {}): Promise<Result<void>> {
    return new Promise((resolve) =>
      this.#whenConnected(method, given, options, resolve, (rpc, params) => {
        const refusal = rpc.notify(method, params);
        resolve(refusal ? fail(refusal) : ok());
      }),
    );
  }

  /** Lets the channels know of a request that creates or disposes of one. */
  #watching(method: string, params: object | undefined, done: Done): Done {
    const { channel = "", chat = "" } = (params ?? {}) as { channel?: string; chat?: string };
    const { removals } = this.#channels;
    let after: (succeeded: boolean) => unknown;
    if (method === "createSession" || method === "createTerminal") after = this.#channels.creating(channel);
    else if (method === "createChat") after = this.#channels.creating(chat);
    else if (method === "disposeSession") after = (succeeded) => succeeded && removals.sessionRemoved(channel);
    else if (method === "disposeChat" || method === "disposeTerminal")
      after = (succeeded) => succeeded && removals.removed(channel, true);
    else return done;
    return (result) => {
      after(result.ok);
      done(result);
    };
  }

  #whenConnected<Params>(
    method: string,
    given: Params,
    options: CallOptions,
    refused: (result: Result<never>) => void,
    send: (rpc: Rpc, params: Params, options: RpcOptions) => void,
  ): void {
    const { status, outbox, runtime } = this.#services;
    const { signal, generation, timeoutMs = runtime.limits.requestTimeoutMs } = options;
    let refusal = refusalToWait(timeoutMs, signal) ?? status.stopped;
    if (generation !== undefined && generation !== status.connected?.generation) refusal = connectionReplaced();
    if (MANAGED.has(method)) refusal = managedMethod(method);
    const rpc = outbox.flushing ? undefined : status.connected?.rpc;
    let params = given;
    try {
      // A copy, since the app may change its object while the call waits for a connection or for a token, or
      // while a token is kept for later connections.
      if (!rpc || this.#mayWaitForToken || method === "authenticate") params = copyOf(given);
    } catch (cause) {
      refusal ??= unencodable(cause);
    }
    // Taken now, since a call that waits, or is tried again with a token, is sent from another context.
    const rest = { signal, parent: context.active(), timeoutMs, allowsForTransfers: options.timeoutMs === undefined };
    if (refusal) refused(fail(withSent(refusal, false)));
    else if (rpc) send(rpc, params, rest);
    else this.#queue(params, generation, rest, refused, send);
  }

  #queue<Params>(
    params: Params,
    generation: number | undefined,
    rest: RpcOptions & { timeoutMs: number },
    refused: (result: Result<never>) => void,
    send: (rpc: Rpc, params: Params, options: RpcOptions) => void,
  ): void {
    const { status, outbox, runtime } = this.#services;
    const { signal, timeoutMs } = rest;
    const queuedAt = runtime.clock.now();
    const leave = (): void => {
      clear();
      outbox.remove(call);
    };
    const call: UnsentCall = {
      generation,
      refuse(problem) {
        leave();
        refused(fail(withSent(problem, false)));
      },
      trySend() {
        if (!status.connected) return false;
        leave();
        // Bounded both ways, since the clock may have been set meanwhile.
        const queuedForMs = Math.max(0, runtime.clock.now() - queuedAt);
        const leftMs = Math.min(timeoutMs, Math.max(1, timeoutMs - queuedForMs));
        send(status.connected.rpc, params, { ...rest, queuedForMs, timeoutMs: leftMs });
        return true;
      },
    };
    const clear = deadline(runtime.clock, timeoutMs, signal, (aborted) =>
      call.refuse(aborted ? cancelled() : notConnected(status.problem)),
    );
    outbox.add(call, params);
  }
}
