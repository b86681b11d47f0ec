import type { CanvasReference } from "../canvas/state.js";
import type { Changeset } from "../changeset/state.js";
import type { URI } from "../common/basics.js";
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
  changesets?: Changeset[];
}

/**
 * @experimental
 * @since 1.0.0
 */
export interface ChatCanvasesChangedAction {
  type: "chat/canvasesChanged";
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
