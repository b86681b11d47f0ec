import type { Problem } from "@ahp/abstractions";
import type { HostContext } from "../support/context.js";
import { telemetryOf } from "../support/telemetry.js";

export type TurnEnd = "completed" | "cancelled" | Problem;

/** Times a turn that this client set going. */
export class TurnMeter {
  readonly #context: HostContext;
  readonly #begunAt: number;
  awaitsText: boolean;

  constructor(context: HostContext, awaitsText: boolean) {
    this.#context = context;
    this.#begunAt = context.clock.now();
    this.awaitsText = awaitsText;
  }

  get elapsedMs(): number {
    return this.#context.clock.now() - this.#begunAt;
  }

  sawText(text: string): void {
    if (!this.awaitsText || !text) return;
    this.awaitsText = false;
    telemetryOf(this.#context).instruments.turnFirstText.record(this.elapsedMs);
  }

  end(end: TurnEnd): void {
    const cancelled = end === "cancelled" || (end !== "completed" && end.code === "Cancelled");
    const outcome = cancelled ? "cancelled" : end === "completed" ? "ok" : "error";
    telemetryOf(this.#context).instruments.turnDuration.record(this.elapsedMs, { "ahp.outcome": outcome });
  }
}
