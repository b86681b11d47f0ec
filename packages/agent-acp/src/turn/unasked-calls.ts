import type { Clock } from "@ahp/abstractions";
import type { ToolCall } from "./tool-call.js";
import type { ToolCalls } from "./tool-calls.js";

/** An agent that wants permission for a call asks well within this. */
const ASKS_WITHIN_MS = 1000;

/**
 * Shows a call as running for an agent that never says so. Otherwise a long command would show no output, would be
 * timed as silence, and would be recorded as skipped if its turn ended. Only the oldest open call is taken to run, since
 * the others may be waiting for it.
 */
export class UnaskedCalls {
  readonly #clock: Clock;
  readonly #calls: ToolCalls;
  #watched: ToolCall | undefined;
  #cancelTimer = () => {};

  constructor(clock: Clock, calls: ToolCalls) {
    this.#clock = clock;
    this.#calls = calls;
  }

  /** To be called whenever a call may have changed. */
  look(): void {
    const [oldest] = this.#calls.open;
    const call = oldest?.record.mayRunLong ? oldest : undefined;
    if (call === this.#watched) return;
    this.#watched = call;
    this.#cancelTimer();
    if (call) this.#cancelTimer = this.#clock.setTimer(ASKS_WITHIN_MS, () => call.start());
  }
}
