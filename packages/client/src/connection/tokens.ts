import type { AuthenticateParams, Clock } from "@ahp/abstractions";
import { keepLatest } from "../support/keep-latest.js";

const MAX_EXPIRED = 256;

export type TokenParams = Omit<AuthenticateParams, "channel">;

/** A token, with all that must go with it whenever it is sent. */
export interface Grant {
  /** One resource has a token for each target, and one for no target. */
  readonly key: string;
  readonly params: Omit<TokenParams, "expiresIn">;
  /** In Unix milliseconds; `Infinity` if the app did not say. */
  readonly expiresAt: number;
}

/** Knows how long each token has left, and which ones the host has called expired. */
export class TokenLifetimes {
  readonly #clock: Clock;
  readonly #expired = new Set<string>();

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  /** `ageMs` is how long ago the app gave `expiresIn`. */
  grant({ expiresIn, ...params }: TokenParams, ageMs = 0): Grant {
    const { resource, target } = params;
    const key = JSON.stringify([
      resource,
      Object.entries(target ?? {}).sort(([one], [other]) => (one < other ? -1 : 1)),
    ]);
    return { key, params, expiresAt: this.#clock.now() - ageMs + (expiresIn ?? Infinity) * 1000 };
  }

  markExpired({ params }: Grant): void {
    this.#expired.add(params.token);
    keepLatest(this.#expired, MAX_EXPIRED);
  }

  /** Whole seconds, as the protocol wants them. A token with none left must not be sent. */
  secondsLeft({ params, expiresAt }: Grant): number {
    if (this.#expired.has(params.token)) return 0;
    return Math.max(0, Math.round((expiresAt - this.#clock.now()) / 1000) || 0);
  }
}
