import { fail, type Result } from "@ahp/abstractions";
import { contextOf, type HostContext } from "./context.js";
import { deadline, refusalToWait } from "./deadline.js";
import type { WaitOptions } from "./options.js";
import { cancelled, timedOut, withSent } from "./problems.js";
import { transfersOf } from "./transfers.js";

interface Connection {
  readonly context?: HostContext;
  readonly state: { getSnapshot(): { readonly status: string } };
}

/** A request that makes something on the host. */
interface Creation<T> extends WaitOptions {
  readonly method: string;
  send(options: WaitOptions): Promise<Result<T>>;
  /** Gets the request's own outcome, if that comes after the caller has given up. */
  late?(outcome: Result<T>): void;
}

/**
 * Lets the caller give up on a request at once, and still hears how it ends, so that what it made can be removed. A
 * removal that was sent right away could overtake the creation, and find nothing to remove.
 */
export function withLateReply<T>(host: Connection, creation: Creation<T>): Promise<Result<T>> {
  const context = contextOf(host);
  const { clock, limits } = context;
  const { method, signal, timeoutMs = limits.requestTimeoutMs } = creation;
  const refusal = refusalToWait(timeoutMs, signal);
  if (refusal) return Promise.resolve(fail(withSent(refusal, false)));
  return new Promise((resolve) => {
    const withdrawal = new AbortController();
    let settle: Creation<T>["late"] = resolve;
    const giveUp = (aborted: boolean): void => {
      clear();
      settle = creation.late;
      // With no connection the request is still waiting to be sent, and need never be.
      const isConnected = host.state.getSnapshot().status === "connected";
      if (!isConnected) withdrawal.abort();
      resolve(fail(withSent(aborted ? cancelled() : timedOut(method, timeoutMs), isConnected)));
    };
    const transfers = creation.timeoutMs === undefined ? transfersOf(context) : undefined;
    const clear = deadline(clock, timeoutMs, signal, giveUp, transfers);
    void creation.send({ signal: withdrawal.signal, timeoutMs: 0 }).then((outcome) => {
      clear();
      settle?.(outcome);
    });
  });
}
