import { type Clock, fail, ok, type Problem, problem, type Result, type Store } from "@ahp/abstractions";
import { contextOf, type HostContext } from "../support/context.js";
import type { WaitOptions } from "../support/options.js";
import { callbackThrew } from "../support/problems.js";
import { failureOf } from "../support/store.js";
import { transfersOf } from "../support/transfers.js";
import type { Synced } from "../support/types.js";
import { Waiters } from "../support/waiters.js";

export interface WaitForOptions extends WaitOptions {
  /** Default: the clock of the store's connection, or the system's for a store that has no `context`. */
  clock?: Clock;
}

const stateNeverCame = (timeoutMs: number, last: Synced<unknown>): Problem =>
  problem(
    "Timeout",
    `The state was not as wanted within ${timeoutMs} ms. It is ${last.status}.${"problem" in last ? ` ${last.problem.detail}` : ""}`,
    { remedy: "Check the host, or raise timeoutMs." },
  );

/**
 * Gives a store's state as soon as it is `live` and passes `isDone`. Fails with the store's own problem if it ends or
 * stalls, with `Timeout` after `timeoutMs` (0 waits for ever), and with `ValidationFailed` if `isDone` throws.
 *
 * @example
 * const sessions = unwrap(await waitFor(host.sessions));
 * await waitFor(session, (state) => state.lifecycle === "ready", { timeoutMs: 60_000 });
 */
export function waitFor<T>(
  store: Store<Synced<T>> & { readonly context?: HostContext },
  isDone: (state: T) => unknown = () => true,
  options: WaitForOptions = {},
): Promise<Result<T>> {
  const context = contextOf(store);
  const { signal, clock = context.clock, timeoutMs: ms = context.limits.requestTimeoutMs } = options;
  const waiters = new Waiters<T>(clock);
  const transfers = options.timeoutMs === undefined ? transfersOf(context) : undefined;
  const outcome = waiters.wait(signal, { ms, transfers, problem: () => stateNeverCame(ms, store.getSnapshot()) });
  const look = (): void => {
    const synced = store.getSnapshot();
    const failure = failureOf(synced);
    try {
      if (failure) waiters.settle(fail(failure));
      else if (waiters.size && synced.status === "live" && isDone(synced.state)) waiters.settle(ok(synced.state));
    } catch (cause) {
      waiters.settle(fail(callbackThrew("The condition of waitFor", cause)));
    }
  };
  const stop = store.subscribe(look);
  look();
  return outcome.finally(stop);
}
