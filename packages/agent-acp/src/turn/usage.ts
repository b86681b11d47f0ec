import type { UsageInfo } from "@ahp/abstractions";
import type { PromptEnd } from "../answers.js";
import type { Quirks } from "../known-agents.js";
import type { Value } from "../settings.js";

/** Works out what each turn of one process has spent. */
export class UsageMeter {
  readonly #isRunningTotal: boolean;
  #before: PromptEnd["usage"];

  constructor({ usageIsRunningTotal = false }: Quirks) {
    this.#isRunningTotal = usageIsRunningTotal;
  }

  spent({ usage }: PromptEnd, model: Value | undefined): UsageInfo | undefined {
    if (!usage) return undefined;
    // A total that has fallen was started afresh.
    const before = this.#before && this.#before.inputTokens <= usage.inputTokens ? this.#before : undefined;
    if (this.#isRunningTotal) this.#before = usage;
    const since = (now: number, then = 0) => Math.max(0, now - then);
    return {
      inputTokens: since(usage.inputTokens, before?.inputTokens),
      outputTokens: since(usage.outputTokens, before?.outputTokens),
      cacheReadTokens: usage.cachedReadTokens && since(usage.cachedReadTokens, before?.cachedReadTokens),
      model: model?.toString(),
    };
  }
}
