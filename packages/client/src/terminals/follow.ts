import { fail, type Problem, type Result, type TerminalAction, type TerminalState } from "@ahp/abstractions";
import type { Channel } from "../channels/types.js";
import type { HostConnection } from "../connection/types.js";
import type { HostContext } from "../support/context.js";
import { deadline, onAbort, refusalToWait } from "../support/deadline.js";
import { cancelled, timedOut } from "../support/problems.js";
import { failureOf } from "../support/store.js";
import { terminalReleased } from "./problems.js";
import type { CommandOptions } from "./types.js";

/** What one handle's calls share. */
export interface Terminal {
  readonly channel: Channel<"terminal">;
  readonly connection: HostConnection["state"];
  readonly context: HostContext;
  readonly released: AbortSignal;
}

export interface Follower {
  /** The state now, and each later snapshot. */
  snapshot(state: TerminalState): void;
  action(action: TerminalAction, replayed?: boolean): void;
}

/** Returns a function that stops following. `ended` gets no problem if the handle was released. */
export function follow(
  { channel, connection, released }: Terminal,
  follower: Follower,
  ended: (problem?: Problem) => void,
): () => void {
  const checkEnded = (): void => {
    const hostState = connection.getSnapshot();
    const failure = failureOf(channel.confirmed.getSnapshot());
    if (released.aborted) ended();
    else if (failure) ended(failure);
    else if (hostState.status === "failed") ended(hostState.problem);
  };
  const stops = [
    onAbort(released, checkEnded),
    channel.confirmed.subscribe(checkEnded),
    connection.subscribe(checkEnded),
    channel.onEvent((event) => {
      if (event.type === "snapshot") follower.snapshot(event.state);
      else if (event.type === "action" && event.envelope.rejectionReason == null) {
        follower.action(event.envelope.action, event.replayed);
      }
    }),
  ];
  const { state } = channel.confirmed.getSnapshot();
  if (state && !released.aborted) follower.snapshot(state);
  checkEnded();
  return () => {
    for (const stop of stops) stop();
  };
}

/** Follows the terminal until the follower settles, the terminal ends or the caller gives up. Then the signal that `start` got aborts. */
export async function followUntil<T>(
  terminal: Terminal,
  { signal, timeoutMs = 0 }: CommandOptions,
  start: (settle: (result: Result<T>) => void, settled: AbortSignal) => Follower,
): Promise<Result<T>> {
  const refusal = refusalToWait(timeoutMs, signal);
  if (refusal) return fail(refusal);
  const settled = new AbortController();
  const stops: (() => void)[] = [];
  const result = await new Promise<Result<T>>((resolve) => {
    const settle = (outcome: Result<T>): void => {
      resolve(outcome);
      settled.abort();
    };
    stops.push(
      deadline(terminal.context.clock, timeoutMs, signal, (aborted) =>
        settle(fail(aborted ? cancelled() : timedOut("the terminal", timeoutMs))),
      ),
      follow(terminal, start(settle, settled.signal), (problem) => settle(fail(problem ?? terminalReleased()))),
    );
  });
  for (const stop of stops) stop();
  return result;
}
