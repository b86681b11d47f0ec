import type { ActiveTurn, ChatAction } from "@ahp/abstractions";
import type { Core } from "../host/core.js";
import type { Step } from "./steps.js";

/** What a performance asks of the run that drives it. */
export type Effect =
  | ChatAction
  | { readonly type: "sleep"; readonly ms: number }
  | { readonly type: "waitUntil"; readonly done: () => boolean };

/** Yields effects, and returns the steps that follow from how it went. */
export type Performance = Generator<Effect, readonly Step[] | undefined, void>;

/** The turn in which steps are performed. */
export interface Stage {
  readonly core: Core;
  readonly chat: string;
  readonly turnId: string;
}

export function activeTurnOf({ core, chat, turnId }: Stage): ActiveTurn | undefined {
  const turn = core.channels.state("chat", chat)?.activeTurn;
  return turn?.id === turnId ? turn : undefined;
}

/** The time since the turn started, by the host's clock. */
export function durationOf(stage: Stage): number {
  return Math.max(0, stage.core.clock.now() - Date.parse(activeTurnOf(stage)?.startedAt ?? "")) || 0;
}
