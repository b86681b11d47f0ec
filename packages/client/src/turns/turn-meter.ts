import type { Problem } from "@ahp/abstractions";
import type { Runtime } from "../support/runtime.js";

export type TurnEnd = "completed" | "cancelled" | Problem;

/** Times a turn that this client set going. */
export class TurnMeter {
  readonly #runtime: Runtime;
  readonly #begunAt: number;
  awaitsText: boolean;

  constructor(runtime: Runtime, awaitsText: boolean) {
    this.#runtime = runtime;
    this.#begunAt = runtime.clock.now();
    this.awaitsText = awaitsText;
  }

  get elapsedMs(): number {
    return this.#runtime.clock.now() - this.#begunAt;
  }

  sawText(text: string): void {
    if (!this.awaitsText || !text) return;
    this.awaitsText = false;
    this.#runtime.telemetry.instruments.turnFirstText.record(this.elapsedMs);
  }

  end(end: TurnEnd): void {
    const cancelled = end === "cancelled" || (end !== "completed" && end.code === "Cancelled");
    const outcome = cancelled ? "cancelled" : end === "completed" ? "ok" : "error";
    this.#runtime.telemetry.instruments.turnDuration.record(this.elapsedMs, { "ahp.outcome": outcome });
  }
}
