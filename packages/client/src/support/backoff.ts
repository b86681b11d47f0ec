import type { Clock } from "@ahp/abstractions";

export interface ReconnectOptions {
  /** Default 250 ms, doubling with each attempt. */
  initialMs?: number;
  /** Default 30 s. */
  maxMs?: number;
  /** The share of a delay, from 0 to 1, that chance may take off. Default 0.25. */
  jitter?: number;
  /** Retries in a row before the status is `failed`. Default `Infinity`. */
  maxAttempts?: number;
}

export type BackoffPolicy = Required<ReconnectOptions>;

export const DEFAULT_BACKOFF: BackoffPolicy = { initialMs: 250, maxMs: 30_000, jitter: 0.25, maxAttempts: Infinity };

/** A success that lasts less than this does not clear the count, or a host that accepts and drops would be hammered. */
const STABLE_MS = 5_000;

function delayMs(policy: BackoffPolicy, attempt: number, random: () => number): number {
  const ceiling = Math.min(policy.maxMs, policy.initialMs * 2 ** Math.min(attempt - 1, 64));
  return ceiling * (1 - policy.jitter * random());
}

/** Counts the failures of one thing that is retried, and holds the timer for its next try. */
export class Backoff {
  readonly #clock: Clock;
  readonly #policy: BackoffPolicy;
  readonly #random: () => number;
  #succeededAt = Infinity;
  #clearTimer?: () => void;
  #failures = 0;

  constructor(clock: Clock, policy: BackoffPolicy, random: () => number) {
    this.#clock = clock;
    this.#policy = policy;
    this.#random = random;
  }

  get waiting(): boolean {
    return this.#clearTimer !== undefined;
  }

  reset(): void {
    this.cancel();
    this.#failures = 0;
  }

  succeeded(): void {
    this.#succeededAt = this.#clock.now();
  }

  /** Returns how many failures there have been in a row. */
  failed(): number {
    if (this.#clock.now() - this.#succeededAt >= STABLE_MS) this.#failures = 0;
    this.#succeededAt = Infinity;
    return ++this.#failures;
  }

  wait(retry: () => void): void {
    this.cancel();
    this.#clearTimer = this.#clock.setTimer(delayMs(this.#policy, this.#failures, this.#random), () => {
      this.#clearTimer = undefined;
      retry();
    });
  }

  cancel(): void {
    this.#clearTimer?.();
    this.#clearTimer = undefined;
  }
}
