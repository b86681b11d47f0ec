// Generated from types/ by `pnpm generate`. Do not edit.

import type * as wire from "./wire.js";

export type ChannelKind = keyof ChannelStateMap;

/** The kinds of channel that have a snapshot and a reducer. */
export type StatefulChannelKind =
  | "root"
  | "session"
  | "chat"
  | "terminal"
  | "changeset"
  | "annotations"
  | "resourceWatch"
  | "automation"
  | "automationRun"
  | "canvas";

export type RootAction =
  | wire.RootActiveSessionsChangedAction
  | wire.RootAgentsChangedAction
  | wire.RootConfigChangedAction
  | wire.RootTerminalsChangedAction;

export type SessionAction =
  | wire.SessionActiveClientRemovedAction
  | wire.SessionActiveClientSetAction
  | wire.SessionActivityChangedAction
  | wire.SessionChangesetsChangedAction
  | wire.SessionChatAddedAction
  | wire.SessionChatRemovedAction
  | wire.SessionChatUpdatedAction
  | wire.SessionChatsReorderedAction
  | wire.SessionConfigChangedAction
  | wire.SessionCreationFailedAction
  | wire.SessionCustomizationRemovedAction
  | wire.SessionCustomizationToggledAction
  | wire.SessionCustomizationUpdatedAction
  | wire.SessionCustomizationsChangedAction
  | wire.SessionDefaultChatChangedAction
  | wire.SessionInputNeededRemovedAction
  | wire.SessionInputNeededSetAction
  | wire.SessionIsArchivedChangedAction
  | wire.SessionIsReadChangedAction
  | wire.SessionMcpServerBackgroundRequestedAction
  | wire.SessionMcpServerStartRequestedAction
  | wire.SessionMcpServerStateChangedAction
  | wire.SessionMcpServerStopRequestedAction
  | wire.SessionMetaChangedAction
  | wire.SessionReadyAction
  | wire.SessionServerToolsChangedAction
  | wire.SessionTitleChangedAction
  | wire.SessionWorkingDirectoryRemovedAction
  | wire.SessionWorkingDirectoryReplacedAction
  | wire.SessionWorkingDirectorySetAction;

export type ChatAction =
  | wire.ChatActivityChangedAction
  | wire.ChatBackgroundWorkRemovedAction
  | wire.ChatBackgroundWorkSetAction
  | wire.ChatCanvasesChangedAction
  | wire.ChatChangesetsChangedAction
  | wire.ChatConfigChangedAction
  | wire.ChatDeltaAction
  | wire.ChatDraftChangedAction
  | wire.ChatErrorAction
  | wire.ChatInputAnswerChangedAction
  | wire.ChatInputCompletedAction
  | wire.ChatInputRequestedAction
  | wire.ChatIsArchivedChangedAction
  | wire.ChatIsReadChangedAction
  | wire.ChatMovableChangedAction
  | wire.ChatMovedAction
  | wire.ChatPendingMessageRemovedAction
  | wire.ChatPendingMessageSetAction
  | wire.ChatQueuedMessagesReorderedAction
  | wire.ChatReasoningAction
  | wire.ChatResponsePartAction
  | wire.ChatToolCallAuthRequiredAction
  | wire.ChatToolCallAuthResolvedAction
  | wire.ChatToolCallCompleteAction
  | wire.ChatToolCallConfirmedAction
  | wire.ChatToolCallContentChangedAction
  | wire.ChatToolCallDeltaAction
  | wire.ChatToolCallReadyAction
  | wire.ChatToolCallResultConfirmedAction
  | wire.ChatToolCallStartAction
  | wire.ChatTruncatedAction
  | wire.ChatTurnCancelledAction
  | wire.ChatTurnCompleteAction
  | wire.ChatTurnResumeAction
  | wire.ChatTurnStartedAction
  | wire.ChatTurnsLoadedAction
  | wire.ChatUsageAction
  | wire.ChatWorkingDirectoryRemovedAction
  | wire.ChatWorkingDirectorySetAction;

export type TerminalAction =
  | wire.TerminalClaimedAction
  | wire.TerminalClearedAction
  | wire.TerminalCommandDetectionAvailableAction
  | wire.TerminalCommandExecutedAction
  | wire.TerminalCommandFinishedAction
  | wire.TerminalCwdChangedAction
  | wire.TerminalDataAction
  | wire.TerminalExitedAction
  | wire.TerminalInputAction
  | wire.TerminalResizedAction
  | wire.TerminalTitleChangedAction;

export type ChangesetAction =
  | wire.ChangesetClearedAction
  | wire.ChangesetContentChangedAction
  | wire.ChangesetFileRemovedAction
  | wire.ChangesetFileSetAction
  | wire.ChangesetFilesReviewChangedAction
  | wire.ChangesetOperationStatusChangedAction
  | wire.ChangesetOperationsChangedAction
  | wire.ChangesetStatusChangedAction;

/** @experimental */
export type AnnotationsAction =
  | wire.AnnotationsEntryRemovedAction
  | wire.AnnotationsEntrySetAction
  | wire.AnnotationsRemovedAction
  | wire.AnnotationsSetAction
  | wire.AnnotationsUpdatedAction;

export type ResourceWatchAction = wire.ResourceWatchChangedAction;

/** @experimental */
export type AutomationAction =
  | wire.AutomationCreateRequestedAction
  | wire.AutomationRemovedAction
  | wire.AutomationSetAction
  | wire.AutomationUpdateRequestedAction;

/** @experimental */
export type AutomationRunAction =
  | wire.AutomationRunCancelRequestedAction
  | wire.AutomationRunLifecycleChangedAction
  | wire.AutomationRunPrimarySessionChangedAction
  | wire.AutomationRunSessionRemovedAction
  | wire.AutomationRunSessionSetAction;

/**
 * @since 1.0.0
 * @experimental
 */
export type CanvasAction = wire.CanvasStateChangedAction;

/** The state of each kind of channel. */
export interface ChannelStateMap {
  root: wire.RootState;
  session: wire.SessionState;
  chat: wire.ChatState;
  terminal: wire.TerminalState;
  changeset: wire.ChangesetState;
  /** @experimental */
  annotations: wire.AnnotationsState;
  resourceWatch: wire.ResourceWatchState;
  /** @experimental */
  automation: wire.AutomationState;
  /** @experimental */
  automationRun: wire.AutomationRunState;
  /**
   * @since 1.0.0
   * @experimental
   */
  canvas: wire.CanvasState;
  otlp: undefined;
  mcp: undefined;
}

/** The actions of each kind of channel. */
export interface ChannelActionMap {
  root: RootAction;
  session: SessionAction;
  chat: ChatAction;
  terminal: TerminalAction;
  changeset: ChangesetAction;
  /** @experimental */
  annotations: AnnotationsAction;
  resourceWatch: ResourceWatchAction;
  /** @experimental */
  automation: AutomationAction;
  /** @experimental */
  automationRun: AutomationRunAction;
  /**
   * @since 1.0.0
   * @experimental
   */
  canvas: CanvasAction;
  otlp: never;
  mcp: never;
}

/** The actions that a client may dispatch on each kind of channel. */
export interface ClientActionMap {
  root: wire.RootConfigChangedAction;
  session:
    | wire.SessionActiveClientRemovedAction
    | wire.SessionActiveClientSetAction
    | wire.SessionConfigChangedAction
    | wire.SessionCustomizationToggledAction
    | wire.SessionIsArchivedChangedAction
    | wire.SessionIsReadChangedAction
    | wire.SessionMcpServerBackgroundRequestedAction
    | wire.SessionMcpServerStartRequestedAction
    | wire.SessionMcpServerStopRequestedAction
    | wire.SessionTitleChangedAction
    | wire.SessionWorkingDirectoryRemovedAction
    | wire.SessionWorkingDirectoryReplacedAction
    | wire.SessionWorkingDirectorySetAction;
  chat:
    | wire.ChatConfigChangedAction
    | wire.ChatDraftChangedAction
    | wire.ChatInputAnswerChangedAction
    | wire.ChatInputCompletedAction
    | wire.ChatIsArchivedChangedAction
    | wire.ChatIsReadChangedAction
    | wire.ChatPendingMessageRemovedAction
    | wire.ChatPendingMessageSetAction
    | wire.ChatQueuedMessagesReorderedAction
    | wire.ChatToolCallCompleteAction
    | wire.ChatToolCallConfirmedAction
    | wire.ChatToolCallContentChangedAction
    | wire.ChatToolCallResultConfirmedAction
    | wire.ChatTruncatedAction
    | wire.ChatTurnCancelledAction
    | wire.ChatTurnResumeAction
    | wire.ChatTurnStartedAction
    | wire.ChatWorkingDirectoryRemovedAction
    | wire.ChatWorkingDirectorySetAction;
  terminal:
    | wire.TerminalClaimedAction
    | wire.TerminalClearedAction
    | wire.TerminalInputAction
    | wire.TerminalResizedAction
    | wire.TerminalTitleChangedAction;
  changeset: wire.ChangesetFilesReviewChangedAction;
  /** @experimental */
  annotations:
    | wire.AnnotationsEntryRemovedAction
    | wire.AnnotationsEntrySetAction
    | wire.AnnotationsRemovedAction
    | wire.AnnotationsSetAction
    | wire.AnnotationsUpdatedAction;
  resourceWatch: never;
  /** @experimental */
  automation:
    | wire.AutomationCreateRequestedAction
    | wire.AutomationRemovedAction
    | wire.AutomationUpdateRequestedAction;
  /** @experimental */
  automationRun: wire.AutomationRunCancelRequestedAction;
  /**
   * @since 1.0.0
   * @experimental
   */
  canvas: never;
  otlp: never;
  mcp: never;
}
