// Generated from types/ by `pnpm generate`. Do not edit.

import type * as wire from "./wire.js";

/** The requests that a client may send. Augment it to add your own. */
export interface CommandMap {
  resourceRead: { params: wire.ResourceReadParams; result: wire.ResourceReadResult };
  resourceWrite: { params: wire.ResourceWriteParams; result: wire.ResourceWriteResult };
  resourceList: { params: wire.ResourceListParams; result: wire.ResourceListResult };
  resourceCopy: { params: wire.ResourceCopyParams; result: wire.ResourceCopyResult };
  resourceDelete: { params: wire.ResourceDeleteParams; result: wire.ResourceDeleteResult };
  resourceMove: { params: wire.ResourceMoveParams; result: wire.ResourceMoveResult };
  resourceResolve: { params: wire.ResourceResolveParams; result: wire.ResourceResolveResult };
  resourceMkdir: { params: wire.ResourceMkdirParams; result: wire.ResourceMkdirResult };
  resourceRequest: { params: wire.ResourceRequestParams; result: wire.ResourceRequestResult };
  createResourceWatch: { params: wire.CreateResourceWatchParams; result: wire.CreateResourceWatchResult };
  initialize: { params: wire.InitializeParams; result: wire.InitializeResult };
  ping: { params: wire.PingParams; result: null };
  /** Takes the place of `initialize` on a new transport. */
  reconnect: { params: wire.ReconnectParams; result: wire.ReconnectResult };
  subscribe: { params: wire.SubscribeParams; result: wire.SubscribeResult };
  authenticate: { params: wire.AuthenticateParams; result: wire.AuthenticateResult };
  listSessions: { params: wire.ListSessionsParams; result: wire.ListSessionsResult };
  resolveSessionConfig: { params: wire.ResolveSessionConfigParams; result: wire.ResolveSessionConfigResult };
  sessionConfigCompletions: {
    params: wire.SessionConfigCompletionsParams;
    result: wire.SessionConfigCompletionsResult;
  };
  createSession: { params: wire.CreateSessionParams; result: null };
  disposeSession: { params: wire.DisposeSessionParams; result: null };
  createChat: { params: wire.CreateChatParams; result: null };
  disposeChat: { params: wire.DisposeChatParams; result: null };
  /** @since 1.0.0 */
  moveChat: { params: wire.MoveChatParams; result: wire.MoveChatResult };
  /** The turns arrive in a `chat/turnsLoaded` action, ahead of the result. */
  fetchTurns: { params: wire.FetchTurnsParams; result: wire.FetchTurnsResult };
  completions: { params: wire.CompletionsParams; result: wire.CompletionsResult };
  createTerminal: { params: wire.CreateTerminalParams; result: null };
  disposeTerminal: { params: wire.DisposeTerminalParams; result: null };
  invokeChangesetOperation: {
    params: wire.InvokeChangesetOperationParams;
    result: wire.InvokeChangesetOperationResult;
  };
  /** @experimental */
  listAutomationTriggerDefinitions: {
    params: wire.ListAutomationTriggerDefinitionsParams;
    result: wire.ListAutomationTriggerDefinitionsResult;
  };
  /** @experimental */
  runAutomation: { params: wire.RunAutomationParams; result: wire.RunAutomationResult };
  /**
   * The runs arrive in an `automation/set` action.
   * @experimental
   */
  fetchAutomationRuns: { params: wire.FetchAutomationRunsParams; result: wire.FetchAutomationRunsResult };
  /**
   * @since 1.1.0
   * @experimental
   */
  createTcpConnection: { params: wire.CreateTcpConnectionParams; result: null };
}

/** The requests that a host may send. Augment it to add your own. */
export interface HostCommandMap {
  resourceRead: { params: wire.HostResourceReadParams; result: wire.ResourceReadResult };
  resourceWrite: { params: wire.HostResourceWriteParams; result: wire.ResourceWriteResult };
  resourceList: { params: wire.HostResourceListParams; result: wire.ResourceListResult };
  resourceCopy: { params: wire.HostResourceCopyParams; result: wire.ResourceCopyResult };
  resourceDelete: { params: wire.HostResourceDeleteParams; result: wire.ResourceDeleteResult };
  resourceMove: { params: wire.HostResourceMoveParams; result: wire.ResourceMoveResult };
  resourceResolve: { params: wire.HostResourceResolveParams; result: wire.ResourceResolveResult };
  resourceMkdir: { params: wire.HostResourceMkdirParams; result: wire.ResourceMkdirResult };
  resourceRequest: { params: wire.HostResourceRequestParams; result: wire.ResourceRequestResult };
  createResourceWatch: { params: wire.HostCreateResourceWatchParams; result: wire.CreateResourceWatchResult };
  /** Newer VS Code hosts send it to a silent client, and hang up if there is no answer. */
  ping: { params: wire.HostPingParams; result: null };
}

/** The notifications that a client may send. Augment it to add your own. */
export interface ClientNotificationMap {
  /**
   * @since 1.1.0
   * @experimental
   */
  "channel/frame": wire.ChannelFrameParams;
  /**
   * @since 1.1.0
   * @experimental
   */
  "channel/credit": wire.ChannelCreditParams;
  /**
   * @since 1.1.0
   * @experimental
   */
  "tcp/data": wire.TcpDataParams;
  /**
   * @since 1.1.0
   * @experimental
   */
  "tcp/eof": wire.TcpEofParams;
  /**
   * @since 1.1.0
   * @experimental
   */
  "tcp/reset": wire.TcpResetParams;
  unsubscribe: wire.UnsubscribeParams;
  dispatchAction: wire.DispatchActionParams;
}

/** The notifications that a host may send. Augment it to add your own. */
export interface HostNotificationMap {
  /**
   * @since 1.1.0
   * @experimental
   */
  "channel/frame": wire.ChannelFrameParams;
  /**
   * @since 1.1.0
   * @experimental
   */
  "channel/credit": wire.ChannelCreditParams;
  /**
   * @since 1.1.0
   * @experimental
   */
  "tcp/data": wire.TcpDataParams;
  /**
   * @since 1.1.0
   * @experimental
   */
  "tcp/eof": wire.TcpEofParams;
  /**
   * @since 1.1.0
   * @experimental
   */
  "tcp/reset": wire.TcpResetParams;
  action: wire.ActionEnvelope;
  "root/sessionAdded": wire.SessionAddedParams;
  "root/sessionRemoved": wire.SessionRemovedParams;
  "root/sessionSummaryChanged": wire.SessionSummaryChangedParams;
  "root/progress": wire.ProgressParams;
  "auth/required": wire.AuthRequiredParams;
  "otlp/exportLogs": wire.OtlpExportLogsParams;
  "otlp/exportTraces": wire.OtlpExportTracesParams;
  "otlp/exportMetrics": wire.OtlpExportMetricsParams;
  /**
   * @since 1.1.0
   * @experimental
   */
  "channel/snapshot": wire.ChannelSnapshotParams;
}
