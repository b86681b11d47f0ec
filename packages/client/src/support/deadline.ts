import type { Clock, Problem } from "@ahp/abstractions";
import { cancelled, invalidAmount } from "./problems.js";
import type { Transfers } from "./transfers.js";

/** A quicker way to a microtask than `queueMicrotask`. */
export const settled = /* @__PURE__ */ Promise.resolve();

/** One listener a signal, however many calls wait on it: Node warns on the console past ten. */
const waiting = /* @__PURE__ */ new WeakMap<AbortSignal, Set<() => void>>();

function abortAll(this: AbortSignal): void {
  for (const callback of waiting.get(this) ?? []) callback();
}

/** Calls back if the signal aborts later. Returns a function that stops listening. */
export function onAbort(signal: AbortSignal, callback: () => void): () => void {
  const callbacks = waiting.get(signal) ?? new Set();
  waiting.set(signal, callbacks);
  if (!callbacks.size) signal.addEventListener("abort", abortAll);
  callbacks.add(callback);
  return () => {
    if (callbacks.delete(callback) && !callbacks.size) signal.removeEventListener("abort", abortAll);
  };
}

/** Why a call must not start, if it must not. `deadline` would take a negative timeout, or NaN, for none at all. */
export function refusalToWait(timeoutMs: number, signal?: AbortSignal): Problem | undefined {
  return invalidAmount("timeoutMs", timeoutMs) ?? (signal?.aborted ? cancelled() : undefined);
}

/**
 * Calls `giveUp` when the time is up or the signal aborts; a signal that has aborted already is for `refusalToWait`.
 * With `transfers`, the time starts again if a slow frame was passing meanwhile. Returns a function that clears both.
 */
export function deadline(
  clock: Clock,
  timeoutMs: number,
  signal: AbortSignal | undefined,
  giveUp: (aborted: boolean) => void,
  transfers?: Transfers,
): () => void {
  let clearTimer: (() => void) | undefined;
  const startTimer = (): void => {
    const signs = transfers?.signs;
    clearTimer = clock.setTimer(timeoutMs, () => (transfers?.signs === signs ? giveUp(false) : startTimer()));
  };
  if (timeoutMs > 0 && timeoutMs < Infinity) startTimer();
  const clearSignal = signal && onAbort(signal, () => giveUp(true));
  return () => {
    clearTimer?.();
    clearSignal?.();
  };
}

/** The value of `work`, which must not reject; or nothing, if the time is up or the signal aborts first. */
export function within<T>(
  clock: Clock,
  timeoutMs: number,
  signal: AbortSignal | undefined,
  work: Promise<T>,
): Promise<T | undefined> {
  return new Promise((resolve) => {
    const finish = (value?: T): void => {
      clear();
      resolve(value);
    };
    const clear = deadline(clock, timeoutMs, signal, () => finish());
    if (signal?.aborted) finish();
    void work.then(finish);
  });
}
