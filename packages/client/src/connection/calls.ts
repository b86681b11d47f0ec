import { fail, ok, type Result } from "@ahp/abstractions";
import { context } from "@opentelemetry/api";
import type { Channels } from "../channels/channels.js";
import { connectionReplaced, notConnected } from "../channels/problems.js";
import type { CallOptions } from "../channels/types.js";
import type { Rpc, RpcOptions } from "../rpc/rpc.js";
import { deadline, refusalToWait } from "../support/deadline.js";
import { cancelled, withSent } from "../support/problems.js";
import type { Hub } from "./hub.js";
import type { Unsent } from "./outbox.js";
import { managedMethod } from "./problems.js";

/** Sending one of these behind the connection's back would leave a channel `live` and wrong. */
const MANAGED = /* @__PURE__ */ new Set(["initialize", "reconnect", "unsubscribe", "dispatchAction"]);

type Done = (result: Result<unknown>) => void;

/** The app's requests and notifications, which wait for a connection and are sent at most once. */
export class Calls {
  readonly #hub: Hub;
  readonly #channels: Channels;

  constructor(hub: Hub, channels: Channels) {
    this.#hub = hub;
    this.#channels = channels;
    const { link, outbox } = hub;
    link.transitions.on(() => {
      if (link.rpc) outbox.flush();
      else outbox.refuse(connectionReplaced(), (call) => call.generation !== undefined);
      if (link.refusal) outbox.refuse(link.refusal);
    });
  }

  request(method: string, params: object | undefined, options: CallOptions = {}): Promise<Result<unknown>> {
    return new Promise((resolve) => {
      const done = this.#watching(method, params, resolve);
      this.#whenConnected(method, params, options, done, (rpc, rest) =>
        this.#hub.auth.call(rpc, method, params, rest, done),
      );
    });
  }

  notify(method: string, params: unknown, options: CallOptions = {}): Promise<Result<void>> {
    return new Promise((resolve) =>
      this.#whenConnected(method, params, options, resolve, (rpc) => {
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

  #whenConnected(
    method: string,
    params: unknown,
    options: CallOptions,
    refused: (result: Result<never>) => void,
    send: (rpc: Rpc, options: RpcOptions) => void,
  ): void {
    const { link, outbox, runtime } = this.#hub;
    const { signal, generation, timeoutMs = runtime.limits.requestTimeoutMs } = options;
    let refusal = refusalToWait(timeoutMs, signal) ?? link.stopped;
    if (generation !== undefined && !(link.rpc && generation === link.generation)) refusal = connectionReplaced();
    if (MANAGED.has(method)) refusal = managedMethod(method);
    // Taken now, since a call that waits, or is tried again with a token, is sent from another context.
    const parent = context.active();
    if (refusal) refused(fail(withSent(refusal, false)));
    else if (link.rpc && !outbox.flushing) send(link.rpc, { signal, parent, timeoutMs });
    else {
      const dueAt = runtime.clock.now() + timeoutMs;
      const leave = (): void => {
        clear();
        outbox.remove(call);
      };
      const call: Unsent = {
        generation,
        refuse: (problem) => {
          leave();
          refused(fail(withSent(problem, false)));
        },
        trySend: () => {
          if (!link.rpc) return false;
          leave();
          // Bounded both ways, since the clock may have been set meanwhile.
          const leftMs = Math.min(timeoutMs, Math.max(1, dueAt - runtime.clock.now()));
          send(link.rpc, { signal, parent, timeoutMs: leftMs });
          return true;
        },
      };
      const clear = deadline(runtime.clock, timeoutMs, signal, (aborted) =>
        call.refuse(aborted ? cancelled() : notConnected(link.problem)),
      );
      outbox.add(call, params);
    }
  }
}
