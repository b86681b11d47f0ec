import { type Clock, fail, type Problem, type Result } from "@ahp/abstractions";
import { deadline, refusalToWait } from "./deadline.js";
import { cancelled } from "./problems.js";
import type { Transfers } from "./transfers.js";

/** Callers who wait for the same outcome, each with a signal and a deadline of its own. */
export class Waiters<T> {
  readonly #clock: Clock;
  readonly #waiting = new Set<(result: Result<T>) => void>();

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  get size(): number {
    return this.#waiting.size;
  }

  wait(signal?: AbortSignal, timeout?: { ms: number; transfers?: Transfers; problem(): Problem }): Promise<Result<T>> {
    return new Promise((resolve) => {
      const settle = (result: Result<T>): void => {
        clear();
        this.#waiting.delete(settle);
        resolve(result);
      };
      const giveUp = (aborted: boolean): void => settle(fail(timeout && !aborted ? timeout.problem() : cancelled()));
      const ms = timeout?.ms ?? 0;
      const clear = deadline(this.#clock, ms, signal, giveUp, timeout?.transfers);
      const refusal = refusalToWait(ms, signal);
      this.#waiting.add(settle);
      if (refusal) settle(fail(refusal));
    });
  }

  settle(result: Result<T>): void {
    for (const settle of this.#waiting) settle(result);
  }
}
