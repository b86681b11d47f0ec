import type { CanvasReference } from "../canvas/state.js";
import type { Changeset } from "../changeset/state.js";
import type { URI, UsageInfo, WithMeta } from "../common/basics.js";
import type { ChangesSummary } from "../common/file-edits.js";
import type { SessionConfigSchema, SessionStatus } from "../session/state.js";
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
  /**
   * A subset of the session's.
   * @draftKey uri
   */
  workingDirectories?: URI[];
  /** @since 1.0.0 */
  changes?: ChangesSummary;
  /**
   * Whether `moveChat` may be tried.
   * @since 1.0.0
   */
  movable?: boolean;
  /**
   * The chat's agent. Absent means the session's.
   * @since 1.1.0
   */
  provider?: string;
}

export interface ChatState extends ChatSummary, WithMeta {
  /** Finished turns, oldest first. */
  turns: Turn[];
  /** Present when `fetchTurns` can load older turns. */
  turnsNextCursor?: string;
  activeTurn?: ActiveTurn;
  /**
   * Goes into the running turn, at a moment that the host picks. From 1.1.0 it only repeats the steering message that
   * was set last, and an entry of `queuedMessages` with the same id takes precedence.
   */
  steeringMessage?: PendingMessage;
  /** Each starts a turn of its own, in this order. From 1.1.0 the steering messages are here too: see `kind`. */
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
  /** @since 1.1.0 */
  config?: ChatConfigState;
}

/**
 * A chat's own settings.
 * @since 1.1.0
 */
export interface ChatConfigState {
  /** A setting that is missing here has its schema's default, and not the session's value. */
  values: Record<string, unknown>;
  /** Absent means the session's. */
  schema?: SessionConfigSchema;
}

export type PendingMessageKind = "steering" | "queued";

export interface PendingMessage {
  id: string;
  message: Message;
  /**
   * Absent means `queued` in `queuedMessages`. The one in `steeringMessage` steers, whatever this says.
   * @since 1.1.0
   */
  kind?: PendingMessageKind;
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
