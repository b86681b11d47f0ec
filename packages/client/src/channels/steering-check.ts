import type { ChatState, StateAction } from "@ahp/abstractions";
import { holdsSteering } from "../support/steering.js";

/**
 * Older hosts hold one steering message, which the next replaces. Newer ones hold them all. The agreed version does not
 * prove which kind a host is, so a chat that is idle and still holds one is read again.
 */
export class SteeringCheck {
  readonly #read: () => ChatState;
  #hasSteered = false;

  constructor(read: () => ChatState) {
    this.#read = read;
  }

  /** Takes each applied action. The state is read only after steering, since reading it costs a copy. */
  isInDoubt(action: StateAction): boolean {
    if (action.type === "chat/pendingMessageSet" && action.kind === "steering") this.#hasSteered = true;
    if (!this.#hasSteered || !/^chat\/(turn|error|truncated|pending)/.test(action.type)) return false;
    const state = this.#read();
    if (state.activeTurn) return false;
    this.#hasSteered = false;
    return holdsSteering(state);
  }
}
