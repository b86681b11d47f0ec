import type {
  FetchAutomationRunsParams,
  FetchAutomationRunsResult,
  ListAutomationTriggerDefinitionsParams,
  ListAutomationTriggerDefinitionsResult,
  RunAutomationParams,
  RunAutomationResult,
} from "../automation/commands.js";
import type { InvokeChangesetOperationParams, InvokeChangesetOperationResult } from "../changeset/commands.js";
import type {
  CompletionsParams,
  CompletionsResult,
  CreateChatParams,
  DisposeChatParams,
  FetchTurnsParams,
  FetchTurnsResult,
  MoveChatParams,
  MoveChatResult,
} from "../chat/commands.js";
import type { OtlpExportLogsParams, OtlpExportMetricsParams, OtlpExportTracesParams } from "../otlp/notifications.js";
import type { CreateResourceWatchParams, CreateResourceWatchResult } from "../resource-watch/commands.js";
import type {
  ListSessionsParams,
  ListSessionsResult,
  ResolveSessionConfigParams,
  ResolveSessionConfigResult,
  SessionConfigCompletionsParams,
  SessionConfigCompletionsResult,
} from "../root/commands.js";
import type {
  ProgressParams,
  SessionAddedParams,
  SessionRemovedParams,
  SessionSummaryChangedParams,
} from "../root/notifications.js";
import type { CreateSessionParams, DisposeSessionParams } from "../session/commands.js";
import type { CreateTcpConnectionParams, TcpDataParams, TcpEofParams, TcpResetParams } from "../tcp/messages.js";
import type { CreateTerminalParams, DisposeTerminalParams } from "../terminal/commands.js";
import type { ActionEnvelope, DispatchActionParams } from "./actions.js";
import type { AuthenticateParams, AuthenticateResult, AuthRequiredParams } from "./auth.js";
import type { InitializeParams, InitializeResult, PingParams, ReconnectParams, ReconnectResult } from "./handshake.js";
import type {
  ResourceCopyParams,
  ResourceCopyResult,
  ResourceDeleteParams,
  ResourceDeleteResult,
  ResourceListParams,
  ResourceListResult,
  ResourceMkdirParams,
  ResourceMkdirResult,
  ResourceMoveParams,
  ResourceMoveResult,
  ResourceReadParams,
  ResourceReadResult,
  ResourceRequestParams,
  ResourceRequestResult,
  ResourceResolveParams,
  ResourceResolveResult,
  ResourceWriteParams,
  ResourceWriteResult,
} from "./resources.js";
import type { SubscribeParams, SubscribeResult, UnsubscribeParams } from "./subscriptions.js";
import type { ChannelCreditParams, ChannelFrameParams, ChannelSnapshotParams } from "./windows.js";

/** The requests that either side may send. */
export interface SharedCommands {
  resourceRead: { params: ResourceReadParams; result: ResourceReadResult };
  resourceWrite: { params: ResourceWriteParams; result: ResourceWriteResult };
  resourceList: { params: ResourceListParams; result: ResourceListResult };
  resourceCopy: { params: ResourceCopyParams; result: ResourceCopyResult };
  resourceDelete: { params: ResourceDeleteParams; result: ResourceDeleteResult };
  resourceMove: { params: ResourceMoveParams; result: ResourceMoveResult };
  resourceResolve: { params: ResourceResolveParams; result: ResourceResolveResult };
  resourceMkdir: { params: ResourceMkdirParams; result: ResourceMkdirResult };
  resourceRequest: { params: ResourceRequestParams; result: ResourceRequestResult };
  createResourceWatch: { params: CreateResourceWatchParams; result: CreateResourceWatchResult };
}

/**
 * The requests that a host may send to a client. The protocol gives them a `channel`, but VS Code leaves it out.
 * @mayOmit channel
 */
export interface HostCommandMap extends SharedCommands {
  /** Newer VS Code hosts send it to a silent client, and hang up if there is no answer. */
  ping: { params: PingParams; result: null };
}

/** The requests that a client may send to a host. */
export interface CommandMap extends SharedCommands {
  initialize: { params: InitializeParams; result: InitializeResult };
  ping: { params: PingParams; result: null };
  /** Takes the place of `initialize` on a new transport. */
  reconnect: { params: ReconnectParams; result: ReconnectResult };
  subscribe: { params: SubscribeParams; result: SubscribeResult };
  authenticate: { params: AuthenticateParams; result: AuthenticateResult };
  listSessions: { params: ListSessionsParams; result: ListSessionsResult };
  resolveSessionConfig: { params: ResolveSessionConfigParams; result: ResolveSessionConfigResult };
  sessionConfigCompletions: { params: SessionConfigCompletionsParams; result: SessionConfigCompletionsResult };
  createSession: { params: CreateSessionParams; result: null };
  disposeSession: { params: DisposeSessionParams; result: null };
  createChat: { params: CreateChatParams; result: null };
  disposeChat: { params: DisposeChatParams; result: null };
  /** @since 1.0.0 */
  moveChat: { params: MoveChatParams; result: MoveChatResult };
  /** The turns arrive in a `chat/turnsLoaded` action, ahead of the result. */
  fetchTurns: { params: FetchTurnsParams; result: FetchTurnsResult };
  completions: { params: CompletionsParams; result: CompletionsResult };
  createTerminal: { params: CreateTerminalParams; result: null };
  disposeTerminal: { params: DisposeTerminalParams; result: null };
  invokeChangesetOperation: { params: InvokeChangesetOperationParams; result: InvokeChangesetOperationResult };
  /** @experimental */
  listAutomationTriggerDefinitions: {
    params: ListAutomationTriggerDefinitionsParams;
    result: ListAutomationTriggerDefinitionsResult;
  };
  /** @experimental */
  runAutomation: { params: RunAutomationParams; result: RunAutomationResult };
  /**
   * The runs arrive in an `automation/set` action.
   * @experimental
   */
  fetchAutomationRuns: { params: FetchAutomationRunsParams; result: FetchAutomationRunsResult };
  /**
   * @experimental
   * @since 1.1.0
   */
  createTcpConnection: { params: CreateTcpConnectionParams; result: null };
}

/** The notifications that either side may send. */
export interface SharedNotifications {
  /**
   * @experimental
   * @since 1.1.0
   */
  "channel/frame": ChannelFrameParams;
  /**
   * @experimental
   * @since 1.1.0
   */
  "channel/credit": ChannelCreditParams;
  /**
   * @experimental
   * @since 1.1.0
   */
  "tcp/data": TcpDataParams;
  /**
   * @experimental
   * @since 1.1.0
   */
  "tcp/eof": TcpEofParams;
  /**
   * @experimental
   * @since 1.1.0
   */
  "tcp/reset": TcpResetParams;
}

/** The notifications that a client may send to a host. */
export interface ClientNotificationMap extends SharedNotifications {
  unsubscribe: UnsubscribeParams;
  dispatchAction: DispatchActionParams;
}

/** The notifications that a host may send to a client. */
export interface HostNotificationMap extends SharedNotifications {
  action: ActionEnvelope;
  "root/sessionAdded": SessionAddedParams;
  "root/sessionRemoved": SessionRemovedParams;
  "root/sessionSummaryChanged": SessionSummaryChangedParams;
  "root/progress": ProgressParams;
  "auth/required": AuthRequiredParams;
  "otlp/exportLogs": OtlpExportLogsParams;
  "otlp/exportTraces": OtlpExportTracesParams;
  "otlp/exportMetrics": OtlpExportMetricsParams;
  /**
   * @experimental
   * @since 1.1.0
   */
  "channel/snapshot": ChannelSnapshotParams;
}
