import { systemClock } from "@ahp/abstractions";
import { messageOf } from "./message-of.js";

// What the conformance suites share.

/** Rejects after `timeoutMs` of real time, naming what `awaiting` then says. */
export function withDeadline<T>(work: Promise<T>, timeoutMs: number, awaiting: () => string): Promise<T> {
  return new Promise((resolve, reject) => {
    const cancel = systemClock.setTimer(timeoutMs, () =>
      reject(new Error(`still waiting for ${awaiting()} after ${timeoutMs} ms`)),
    );
    work.then(resolve, reject).finally(cancel);
  });
}

export const explain = (headline: string, cause: unknown): Error =>
  new Error(`${headline}: ${messageOf(cause)}`, { cause });

export function requirePositive(options: Record<string, number>): void {
  for (const [name, value] of Object.entries(options)) {
    if (!(Number.isFinite(value) && value > 0)) throw new RangeError(`${name} must be a finite number above 0.`);
  }
}
