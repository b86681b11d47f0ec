import type { ActiveTurn, ChatAction } from "@ahp/abstractions";
import type { Changesets } from "../host/changes/changesets.js";
import type { Contents } from "../host/changes/contents.js";
import type { Environment } from "../host/environment.js";
import type { Providers } from "../host/providers.js";
import type { Sessions } from "../host/sessions/sessions.js";
import type { SignIns } from "../host/sign-ins.js";
import type { Channels } from "../host/state/channels.js";
import type { Terminals } from "../host/terminals/terminals.js";
import type { NextSteps, Step } from "./steps.js";

/** What a performance asks of the run that drives it. */
export type Effect =
  | ChatAction
  | { readonly type: "sleep"; readonly ms: number }
  | { readonly type: "await"; readonly work: Promise<unknown> }
  | { readonly type: "waitUntil"; readonly done: () => boolean };

/** Yields effects, and returns the steps that follow from how it went. */
export type Performance = Generator<Effect, NextSteps, void>;

/** The parts of the host that the agent works with. */
export interface Facilities {
  readonly env: Environment;
  readonly channels: Channels;
  readonly sessions: Sessions;
  readonly providers: Providers;
  readonly terminals: Terminals;
  readonly signIns: SignIns;
  readonly contents: Contents;
  readonly changesets: Changesets;
}

/** The turn in which steps are performed. */
export interface Stage extends Facilities {
  readonly chat: string;
  readonly turnId: string;
  /** Set if this is a subagent's turn. */
  readonly delegation?: Delegation;
  /** Has the agent take `steps` in the turn that is active in a subagent's chat. */
  delegate(chat: string, steps: readonly Step[], delegation: Delegation): void;
}

export interface Delegation {
  readonly parent: Stage;
  readonly background: boolean;
  /** Runs when the subagent has taken its last step, just before its turn ends. */
  finishing(): void;
}

/** The turn that a person started, however deep this one is among its subagents. */
export const topOf = (stage: Stage): Stage => (stage.delegation ? topOf(stage.delegation.parent) : stage);

export function sessionOf({ sessions, chat }: Stage): string {
  const session = sessions.ownerOf(chat);
  if (session === undefined) throw new Error("This step needs a chat that belongs to a session.");
  return session;
}

export function activeTurnOf({ channels, chat, turnId }: Stage): ActiveTurn | undefined {
  const turn = channels.state("chat", chat)?.activeTurn;
  return turn?.id === turnId ? turn : undefined;
}

/** The time since the turn started, by the host's clock. */
export function durationOf(stage: Stage): number {
  return Math.max(0, stage.env.clock.now() - Date.parse(activeTurnOf(stage)?.startedAt ?? "")) || 0;
}
