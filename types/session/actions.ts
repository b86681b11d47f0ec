import type { Changeset } from "../changeset/state.js";
import type { ChatSummary } from "../chat/state.js";
import type { ErrorInfo, URI, WithMeta } from "../common/basics.js";
import type { ConfigChangeBase } from "../common/config.js";
import type { McpServerState } from "../mcp/servers.js";
import type { Customization, CustomizationEnablement } from "./customizations.js";
import type { SessionInputRequest } from "./input-needed.js";
import type { SessionActiveClient, ToolDefinition } from "./state.js";

export interface SessionReadyAction {
  type: "session/ready";
}

export interface SessionCreationFailedAction {
  type: "session/creationFailed";
  error: ErrorInfo;
}

export interface SessionChatAddedAction {
  type: "session/chatAdded";
  summary: ChatSummary;
}

export interface SessionChatRemovedAction {
  type: "session/chatRemoved";
  chat: URI;
}

export interface SessionChatUpdatedAction {
  type: "session/chatUpdated";
  chat: URI;
  /** Its `resource` and `provider` are ignored. */
  changes: Partial<ChatSummary>;
}

/**
 * Ignored unless it names each of the session's chats exactly once.
 * @since 1.0.0
 */
export interface SessionChatsReorderedAction {
  type: "session/chatsReordered";
  chats: URI[];
}

export interface SessionDefaultChatChangedAction {
  type: "session/defaultChatChanged";
  defaultChat?: URI;
}

/** @clientDispatchable */
export interface SessionTitleChangedAction {
  type: "session/titleChanged";
  title: string;
}

/** @clientDispatchable */
export interface SessionIsReadChangedAction {
  type: "session/isReadChanged";
  isRead: boolean;
}

/** @clientDispatchable */
export interface SessionIsArchivedChangedAction {
  type: "session/isArchivedChanged";
  isArchived: boolean;
}

export interface SessionActivityChangedAction {
  type: "session/activityChanged";
  activity?: string;
}

export interface SessionChangesetsChangedAction {
  type: "session/changesetsChanged";
  /**
   * Leave it out to remove the list. Some hosts send `null` for that.
   * @nullable
   */
  changesets?: Changeset[];
}

export interface SessionServerToolsChangedAction {
  type: "session/serverToolsChanged";
  tools: ToolDefinition[];
}

/**
 * Replaces that client's whole entry.
 * @clientDispatchable
 */
export interface SessionActiveClientSetAction {
  type: "session/activeClientSet";
  activeClient: SessionActiveClient;
}

/** @clientDispatchable */
export interface SessionActiveClientRemovedAction {
  type: "session/activeClientRemoved";
  clientId: string;
}

/** @clientDispatchable */
export interface SessionWorkingDirectorySetAction {
  type: "session/workingDirectorySet";
  directory: URI;
}

/** @clientDispatchable */
export interface SessionWorkingDirectoryRemovedAction {
  type: "session/workingDirectoryRemoved";
  directory: URI;
}

/** @clientDispatchable */
export interface SessionWorkingDirectoryReplacedAction {
  type: "session/workingDirectoryReplaced";
  directory: URI;
  replacement: URI;
}

export interface SessionInputNeededSetAction {
  type: "session/inputNeededSet";
  request: SessionInputRequest;
}

export interface SessionInputNeededRemovedAction {
  type: "session/inputNeededRemoved";
  id: string;
}

export interface SessionCustomizationsChangedAction {
  type: "session/customizationsChanged";
  customizations: Customization[];
}

/** @clientDispatchable */
export interface SessionCustomizationToggledAction {
  type: "session/customizationToggled";
  id: string;
  /** The whole list: repeat any decision that should stay. */
  enablement: CustomizationEnablement[];
}

export interface SessionCustomizationUpdatedAction {
  type: "session/customizationUpdated";
  customization: Customization;
}

export interface SessionCustomizationRemovedAction {
  type: "session/customizationRemoved";
  id: string;
}

export interface SessionMcpServerStateChangedAction {
  type: "session/mcpServerStateChanged";
  id: string;
  state: McpServerState;
  channel?: URI;
}

/** @clientDispatchable */
export interface SessionMcpServerStartRequestedAction {
  type: "session/mcpServerStartRequested";
  id: string;
}

/** @clientDispatchable */
export interface SessionMcpServerStopRequestedAction {
  type: "session/mcpServerStopRequested";
  id: string;
}

/**
 * Lets messages go ahead while this server is still starting.
 * @clientDispatchable
 * @since 1.0.0
 */
export interface SessionMcpServerBackgroundRequestedAction {
  type: "session/mcpServerBackgroundRequested";
  id: string;
}

/** @clientDispatchable */
export interface SessionConfigChangedAction extends ConfigChangeBase {
  type: "session/configChanged";
}

/** Replaces the session's `_meta` with its own. */
export interface SessionMetaChangedAction extends WithMeta {
  type: "session/metaChanged";
}
