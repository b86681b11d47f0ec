import type { CanvasReference } from "../canvas/state.js";
import type { Changeset } from "../changeset/state.js";
import type { URI, UsageInfo, WithMeta } from "../common/basics.js";
import type { ChangesSummary } from "../common/file-edits.js";
import type { SessionStatus } from "../session/state.js";
import type { Message } from "./messages.js";
import type { ResponsePart } from "./response-parts.js";

export type ChatInteractivity = "full" | "read-only" | "hidden";

/**
 * How a chat came to be. The chat that it names may be gone.
 * @open
 */
export type ChatOrigin =
  | { kind: "user" }
  | { kind: "fork"; chat: URI; turnId: string }
  | { kind: "sideChat"; chat: URI; turnId: string; selection?: SideChatSelection }
  | { kind: "tool"; chat: URI; toolCallId: string };

/** The passage that a side chat is about. */
export interface SideChatSelection {
  text: string;
  responsePartId?: string;
}

export interface ChatSummary {
  resource: URI;
  title: string;
  status: SessionStatus;
  /** A few words on what the agent is doing now. */
  activity?: string;
  /** ISO 8601. */
  modifiedAt: string;
  origin?: ChatOrigin;
  /** Absent means `full`. */
  interactivity?: ChatInteractivity;
  /** A subset of the session's. */
  workingDirectories?: URI[];
  /** @since 1.0.0 */
  changes?: ChangesSummary;
  /**
   * Whether `moveChat` may be tried.
   * @since 1.0.0
   */
  movable?: boolean;
}

export interface ChatState extends ChatSummary, WithMeta {
  /** Finished turns, oldest first. */
  turns: Turn[];
  /** Present when `fetchTurns` can load older turns. */
  turnsNextCursor?: string;
  activeTurn?: ActiveTurn;
  /** Goes into the running turn, at a moment that the host picks. */
  steeringMessage?: PendingMessage;
  /** Each starts a turn of its own, in this order. */
  queuedMessages?: PendingMessage[];
  draft?: Message;
  /** @since 1.0.0 */
  changesets?: Changeset[];
  /** @since 1.0.0 */
  backgroundWork?: BackgroundWork[];
  /**
   * @experimental
   * @since 1.0.0
   */
  canvases?: CanvasReference[];
}

export type PendingMessageKind = "steering" | "queued";

export interface PendingMessage {
  id: string;
  message: Message;
}

export type TurnState = "complete" | "cancelled" | "error";

export interface TurnBase {
  id: string;
  message: Message;
  responseParts: ResponsePart[];
  usage?: UsageInfo;
}

/** A finished turn. If it failed, its last response part says why. */
export interface Turn extends TurnBase {
  /** ISO 8601. */
  startedAt?: string;
  /** In milliseconds. */
  duration?: number;
  state: TurnState;
}

export interface ActiveTurn extends TurnBase {
  /** ISO 8601. */
  startedAt: string;
}

/**
 * Work that can outlast the turn that began it.
 * @open
 * @since 1.0.0
 */
export type BackgroundWork = BackgroundShellWork | BackgroundSubagentWork;

export interface BackgroundWorkBase extends WithMeta {
  id: string;
  label: string;
  /** ISO 8601. */
  startedAt: string;
}

/** @since 1.0.0 */
export interface BackgroundShellWork extends BackgroundWorkBase {
  kind: "shell";
  command: string;
  terminal?: URI;
}

/** @since 1.0.0 */
export interface BackgroundSubagentWork extends BackgroundWorkBase {
  kind: "subagent";
  chat: URI;
}
