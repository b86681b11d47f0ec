import type { StateAction } from "@ahp/abstractions";
import type { Reducer } from "./mirror.js";

/** An action, or a function that chooses one from the state. */
export type Intent = StateAction | ((state: unknown, confirmed: unknown) => StateAction | undefined);

export interface ConfirmedState {
  readonly state: unknown;
  readonly reduce: Reducer<unknown>;
}

/**
 * The one tool call that an action changes. Actions on different calls give the same state in either order. A result is
 * merged into its call, so a malformed one can rename it.
 */
export const callChangedBy = (action: { type: string; toolCallId?: string; result?: unknown }) =>
  action.type.startsWith("chat/toolCall") && !(action.result as typeof action)?.toolCallId && action.toolCallId;

/**
 * A list of pending actions, reduced on top of a state. The result is remembered, so that with many actions pending a
 * read costs only what has changed since the last one.
 */
export class Overlay {
  /** The result as it was last read, and the intents that have been added since. */
  #known?: { state: unknown; readonly added: Intent[] };

  /** With more than `limit` unread, it starts afresh at the next read. */
  add(intent: Intent, limit = Infinity): void {
    if (this.#known && this.#known.added.push(intent) > limit) this.forget();
  }

  forget(): void {
    this.#known = undefined;
  }

  /** `base` and `all` are used only if nothing is remembered. */
  read(
    confirmed: ConfirmedState,
    base: () => unknown,
    all: { values(): Iterable<{ readonly intent: Intent }> },
  ): unknown {
    const known = this.#known ?? { state: base(), added: [...all.values()].map(({ intent }) => intent) };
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
