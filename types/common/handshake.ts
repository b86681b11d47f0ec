import type { AutomationCapabilities } from "../automation/state.js";
import type { TelemetryCapabilities } from "../otlp/notifications.js";
import type { ActionEnvelope } from "./actions.js";
import type { URI, WithMeta } from "./basics.js";
import type { RootParams } from "./params.js";
import type { Snapshot } from "./subscriptions.js";
import type { ReconnectWindows } from "./windows.js";

/** The program at one end, for display. Detect features by capability instead. */
export interface Implementation {
  name: string;
  version?: string;
  title?: string;
}

export interface ClientCapabilities {
  /** Send `{}` if the client can show MCP apps. */
  mcpApps?: Record<string, unknown>;
}

export interface InitializeParams extends RootParams {
  /** The favourite comes first. */
  protocolVersions: string[];
  clientId: string;
  clientInfo?: Implementation;
  initialSubscriptions?: URI[];
  locale?: string;
  capabilities?: ClientCapabilities;
}

export interface InitializeResult extends WithMeta {
  protocolVersion: string;
  serverSeq: number;
  serverInfo?: Implementation;
  /** One for each initial subscription that has state. */
  snapshots: Snapshot[];
  defaultDirectory?: URI;
  /** Typing one of these is the cue to call `completions`. */
  completionTriggerCharacters?: string[];
  /** A message that starts with this runs as a shell command. */
  terminalCommandPrefix?: string;
  telemetry?: TelemetryCapabilities;
  /**
   * Absent if the host has no automations.
   * @experimental
   */
  automations?: AutomationCapabilities;
  /** @since 1.1.0 */
  environment?: HostEnvironment;
  /**
   * Present if the chats of one session may have different agents.
   * @experimental
   * @since 1.1.0
   */
  multipleChatProviders?: Record<string, unknown>;
  /**
   * Present if the host takes `createTcpConnection`.
   * @experimental
   * @since 1.1.0
   */
  tcpConnections?: Record<string, unknown>;
}

/**
 * The machine that the host runs on.
 * @since 1.1.0
 */
export interface HostEnvironment {
  pathStyle?: PathStyle;
}

/**
 * How the host writes file paths.
 * @open
 * @since 1.1.0
 */
export type PathStyle = "posix" | "windows";

export interface PingParams extends RootParams {}

export interface ReconnectParams extends RootParams {
  clientId: string;
  lastSeenServerSeq: number;
  subscriptions: URI[];
  /**
   * The subscriptions that had windowed delivery.
   * @experimental
   * @since 1.1.0
   */
  windows?: ReconnectWindows;
}

export type ReconnectResult = ReconnectReplayResult | ReconnectSnapshotResult;

/** The host still had everything that the client missed. */
export interface ReconnectReplayResult {
  type: "replay";
  actions: ActionEnvelope[];
  /** Subscriptions that are gone, or no longer allowed. */
  missing: URI[];
}

/** The gap was too long to replay, so each state is replaced. */
export interface ReconnectSnapshotResult {
  type: "snapshot";
  snapshots: Snapshot[];
}
