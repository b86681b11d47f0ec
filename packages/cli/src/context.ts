import type { Clock } from "@ahp/client";
import type { Failure } from "./failure.js";
import type { Io } from "./io.js";
import type { Printer } from "./output/printer.js";
import type { Secrets } from "./output/secrets.js";

/** What every command is given. */
export interface Context {
  readonly io: Io;
  readonly print: Printer;
  readonly secrets: Secrets;
  /** Aborted when the command must wind up. The reason is the `Failure` that it ends with. */
  readonly signal: AbortSignal;
  /** Only the first reason counts. */
  stop(reason: Failure): void;
}

/** Stands in for the client's `systemClock`, so that `ahp --help` need not load the client. */
const timers: Pick<Clock, "setTimer"> = {
  setTimer(ms, callback) {
    const timer = setTimeout(callback, ms);
    return () => clearTimeout(timer);
  },
};

/** Settles as `work` does, or resolves with nothing `graceMs` after `signal` aborts. */
export function untilAborted<T>(
  work: Promise<T>,
  signal: AbortSignal,
  grace?: { clock?: Clock; ms: number },
): Promise<T | undefined> {
  return new Promise((resolve, reject) => {
    let cancelTimer = (): void => {};
    const giveUp = (): void => {
      if (grace) cancelTimer = (grace.clock ?? timers).setTimer(grace.ms, () => resolve(undefined));
      else resolve(undefined);
    };
    if (signal.aborted) giveUp();
    else signal.addEventListener("abort", giveUp);
    work.then(resolve, reject).finally(() => {
      cancelTimer();
      signal.removeEventListener("abort", giveUp);
    });
  });
}

export const aborted = (signal: AbortSignal): Promise<void> => untilAborted(new Promise<void>(() => {}), signal);
