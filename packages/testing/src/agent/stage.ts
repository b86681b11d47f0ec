import type { ActiveTurn, ChatAction } from "@ahp/abstractions";
import type { Environment } from "../host/environment.js";
import type { Providers } from "../host/providers.js";
import type { Sessions } from "../host/sessions/sessions.js";
import type { Channels } from "../host/state/channels.js";
import type { Terminals } from "../host/terminals/terminals.js";
import type { Step } from "./steps.js";

/** What a performance asks of the run that drives it. */
export type Effect =
  | ChatAction
  | { readonly type: "sleep"; readonly ms: number }
  | { readonly type: "waitUntil"; readonly done: () => boolean };

/** Yields effects, and returns the steps that follow from how it went. */
export type Performance = Generator<Effect, readonly Step[] | undefined, void>;

/** The parts of the host that the agent works with. */
export interface Facilities {
  readonly env: Environment;
  readonly channels: Channels;
  readonly sessions: Sessions;
  readonly providers: Providers;
  readonly terminals: Terminals;
}

/** The turn in which steps are performed. */
export interface Stage extends Facilities {
  readonly chat: string;
  readonly turnId: string;
}

export function activeTurnOf({ channels, chat, turnId }: Stage): ActiveTurn | undefined {
  const turn = channels.state("chat", chat)?.activeTurn;
  return turn?.id === turnId ? turn : undefined;
}

/** The time since the turn started, by the host's clock. */
export function durationOf(stage: Stage): number {
  return Math.max(0, stage.env.clock.now() - Date.parse(activeTurnOf(stage)?.startedAt ?? "")) || 0;
}
