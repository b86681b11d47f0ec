import type { CanvasReference } from "../canvas/state.js";
import type { Changeset } from "../changeset/state.js";
import type { URI } from "../common/basics.js";
import type { ConfigChangeBase } from "../common/config.js";
import type { SessionConfigSchema } from "../session/state.js";
import type { Message } from "./messages.js";
import type { BackgroundWork, PendingMessage, PendingMessageKind, Turn } from "./state.js";

export interface ChatActivityChangedAction {
  type: "chat/activityChanged";
  activity?: string;
}

/** @clientDispatchable */
export interface ChatWorkingDirectorySetAction {
  type: "chat/workingDirectorySet";
  directory: URI;
}

/** @clientDispatchable */
export interface ChatWorkingDirectoryRemovedAction {
  type: "chat/workingDirectoryRemoved";
  directory: URI;
}

/**
 * Drops the active turn and all that follow `turnId`, or every turn if none is named.
 * @clientDispatchable
 */
export interface ChatTruncatedAction {
  type: "chat/truncated";
  turnId?: string;
}

/** Puts older turns in front of those already held. */
export interface ChatTurnsLoadedAction {
  type: "chat/turnsLoaded";
  turns: Turn[];
  turnsNextCursor?: string;
}

/** @clientDispatchable */
export interface ChatPendingMessageSetAction extends PendingMessage {
  type: "chat/pendingMessageSet";
  kind: PendingMessageKind;
}

/** @clientDispatchable */
export interface ChatPendingMessageRemovedAction {
  type: "chat/pendingMessageRemoved";
  kind: PendingMessageKind;
  id: string;
}

/** @clientDispatchable */
export interface ChatQueuedMessagesReorderedAction {
  type: "chat/queuedMessagesReordered";
  /** Message ids. Those left out go last. */
  order: string[];
}

/** @clientDispatchable */
export interface ChatDraftChangedAction {
  type: "chat/draftChanged";
  draft?: Message;
}

/**
 * @clientDispatchable
 * @since 1.0.0
 */
export interface ChatIsReadChangedAction {
  type: "chat/isReadChanged";
  isRead: boolean;
}

/**
 * For the default chat, archive its session instead.
 * @clientDispatchable
 * @since 1.0.0
 */
export interface ChatIsArchivedChangedAction {
  type: "chat/isArchivedChanged";
  isArchived: boolean;
}

/** @since 1.0.0 */
export interface ChatMovableChangedAction {
  type: "chat/movableChanged";
  movable: boolean;
}

/** @since 1.0.0 */
export interface ChatChangesetsChangedAction {
  type: "chat/changesetsChanged";
  /**
   * Leave it out to remove the list. Some hosts send `null` for that.
   * @nullable
   */
  changesets?: Changeset[];
}

/**
 * @experimental
 * @since 1.0.0
 */
export interface ChatCanvasesChangedAction {
  type: "chat/canvasesChanged";
  /**
   * Leave it out to remove the list. Some hosts send `null` for that.
   * @nullable
   */
  canvases?: CanvasReference[];
}

/** @since 1.0.0 */
export interface ChatBackgroundWorkSetAction {
  type: "chat/backgroundWorkSet";
  work: BackgroundWork;
}

/** @since 1.0.0 */
export interface ChatBackgroundWorkRemovedAction {
  type: "chat/backgroundWorkRemoved";
  id: string;
}

/**
 * Changes the chat's own settings, even if it had none.
 * @clientDispatchable
 * @since 1.1.0
 */
export interface ChatConfigChangedAction extends ConfigChangeBase {
  type: "chat/configChanged";
}

/**
 * The chat now belongs to another session. A `provider` or a `schema` that is left out is removed from its state.
 * @since 1.1.0
 */
export interface ChatMovedAction {
  type: "chat/moved";
  /** The new session. The chat's state does not record it. */
  session: URI;
  provider?: string;
  schema?: SessionConfigSchema;
}
