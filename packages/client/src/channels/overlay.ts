import type { StateAction } from "@ahp/abstractions";
import type { Reducer } from "./mirror.js";

/** An action, or a function that chooses one from the state. */
export type Intent = StateAction | ((state: unknown, confirmed: unknown) => StateAction | undefined);

export interface ConfirmedState {
  readonly state: unknown;
  readonly reduce: Reducer<unknown>;
}

/**
 * A list of pending actions, reduced on top of a state. The result is remembered, so that with many actions pending a
 * read costs only what has changed since the last one.
 */
export class Overlay {
  /** The result as it was last read, and the intents that have been added since. */
  #known?: { state: unknown; readonly added: Intent[] };

  add(intent: Intent): void {
    this.#known?.added.push(intent);
  }

  forget(): void {
    this.#known = undefined;
  }

  /** `base` and `all` are called only if nothing is remembered. */
  read(confirmed: ConfirmedState, base: () => unknown, all: () => Intent[]): unknown {
    const known = this.#known ?? { state: base(), added: all() };
    // A function may choose differently the next time, as when the request that it answers has closed.
    this.#known = known.added.some((intent) => typeof intent === "function") ? undefined : known;
    for (const intent of known.added.splice(0)) {
      try {
        const action = typeof intent === "function" ? intent(known.state, confirmed.state) : intent;
        if (action) known.state = confirmed.reduce(known.state, action);
      } catch {
        // It shows nothing. Its own outcome will say why.
      }
    }
    return known.state;
  }
}
