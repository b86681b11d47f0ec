import type { Problem, UsageInfo } from "@ahp/abstractions";
import type { Context } from "@opentelemetry/api";
import type { HostContext } from "../support/context.js";
import { type OpenSpan, telemetryOf } from "../support/telemetry.js";

export type TurnEnd = "completed" | "cancelled" | Problem;

/** By chat, the trace context of the running turn, if this client set it going. Its tool calls are its children. */
export const turnTraces = (context: HostContext): Map<string, Context> => context.shared(turnTraces, () => new Map());

/** State is unchecked, and only a name or a count may be recorded. */
const nameIn = (value: unknown) => (typeof value === "string" ? value.slice(0, 128) : undefined);
const countIn = (value: unknown) => (typeof value === "number" ? value : undefined);

/** Times and traces a turn that this client set going. */
export class TurnMeter {
  readonly #context: HostContext;
  readonly #chat: string;
  readonly #begunAt: number;
  readonly #span?: OpenSpan;
  #awaitsText: boolean;

  constructor(context: HostContext, turn: { chat: string; provider?: string; model?: string; isNew: boolean }) {
    const provider = nameIn(turn.provider);
    this.#context = context;
    this.#chat = turn.chat;
    this.#begunAt = context.clock.now();
    this.#awaitsText = turn.isNew;
    this.#span = telemetryOf(context).span(`invoke_agent ${provider ?? ""}`.trim(), "client", {
      "gen_ai.operation.name": "invoke_agent",
      "gen_ai.provider.name": provider,
      "gen_ai.agent.name": provider,
      "gen_ai.request.model": nameIn(turn.model),
    });
  }

  get elapsedMs(): number {
    return this.#context.clock.now() - this.#begunAt;
  }

  get awaitsText(): boolean {
    return this.#awaitsText;
  }

  sawRunning(): void {
    if (this.#span) turnTraces(this.#context).set(this.#chat, this.#span.context);
  }

  sawText(text: string): void {
    if (!this.#awaitsText || !text) return;
    this.#awaitsText = false;
    telemetryOf(this.#context).instruments.turnFirstText.record(this.elapsedMs);
  }

  end(end: TurnEnd, usage?: UsageInfo): void {
    const isCancelled = end === "cancelled" || (end !== "completed" && end.code === "Cancelled");
    const errorType = isCancelled || end === "completed" ? undefined : end.code;
    const outcome = isCancelled ? "cancelled" : errorType ? "error" : "ok";
    const traces = turnTraces(this.#context);
    if (traces.get(this.#chat) === this.#span?.context) traces.delete(this.#chat);
    telemetryOf(this.#context).instruments.turnDuration.record(this.elapsedMs, { "ahp.outcome": outcome });
    this.#span?.end(errorType, {
      "ahp.outcome": outcome,
      "gen_ai.response.model": nameIn(usage?.model),
      "gen_ai.usage.input_tokens": countIn(usage?.inputTokens),
      "gen_ai.usage.output_tokens": countIn(usage?.outputTokens),
      "gen_ai.usage.cache_read.input_tokens": countIn(usage?.cacheReadTokens),
    });
  }
}
