import type { UsageInfo } from "@ahp/abstractions";
import { activeTurnOf, type Performance, type Stage, topOf } from "./stage.js";

/** What one model has used, as VS Code lists it. */
interface Total {
  readonly model: string;
  readonly inputTokens: number;
  readonly cachedTokens: number;
  readonly outputTokens: number;
}

type Key = "turnTokenTotals" | "directTurnTokenTotals";

function add(totals: readonly Total[], call: UsageInfo): Total[] {
  const { model = "test-model", inputTokens = 0, cacheReadTokens = 0, outputTokens = 0 } = call;
  const old = totals.find((total) => total.model === model);
  const sum = {
    model,
    inputTokens: inputTokens + (old?.inputTokens ?? 0),
    cachedTokens: cacheReadTokens + (old?.cachedTokens ?? 0),
    outputTokens: outputTokens + (old?.outputTokens ?? 0),
  };
  return old ? totals.map((total) => (total === old ? sum : total)) : [...totals, sum];
}

function totalsOf(usage: UsageInfo | undefined, key: Key): readonly Total[] {
  const listed = usage?._meta?.[key];
  if (Array.isArray(listed)) return listed;
  return usage ? add([], usage) : [];
}

/**
 * VS Code reports only the last model call. From the second on, `_meta` has the sums: `directTurnTokenTotals` for the
 * turn's own calls and, except in a subagent's turn, `turnTokenTotals` for those of its subagents too.
 */
export function* reportUsage(stage: Stage, call: UsageInfo): Performance {
  const { env, channels, turnId } = stage;
  const top = topOf(stage);
  const earlier = activeTurnOf(stage)?.usage;
  if (env.vscode && top !== stage && activeTurnOf(top)) {
    const last = activeTurnOf(top)?.usage;
    const turnTokenTotals = add(totalsOf(last, "turnTokenTotals"), call);
    const _meta = { ...last?._meta, turnTokenTotals, directTurnTokenTotals: totalsOf(last, "directTurnTokenTotals") };
    channels.apply(top.chat, { type: "chat/usage", turnId: top.turnId, usage: { ...last, _meta } });
  }
  const keys: Key[] = top === stage ? ["turnTokenTotals", "directTurnTokenTotals"] : ["directTurnTokenTotals"];
  const sums = Object.fromEntries(keys.map((key) => [key, add(totalsOf(earlier, key), call)]));
  const usage = env.vscode && earlier ? { ...call, _meta: { ...sums, ...call._meta } } : call;
  yield { type: "chat/usage", turnId, usage };
  return undefined;
}
