import type { ProtectedResourceMetadata } from "../common/auth.js";
import type { ErrorInfo } from "../common/basics.js";

/** @open */
export type McpServerState =
  | McpServerStartingState
  | McpServerReadyState
  | McpServerAuthRequiredState
  | McpServerErrorState
  | McpServerStoppedState;

export interface McpServerStartingState {
  kind: "starting";
  /**
   * New messages wait until this server is up.
   * @since 1.0.0
   */
  blocking?: boolean;
}

export interface McpServerReadyState {
  kind: "ready";
}

export interface McpServerAuthRequiredState extends McpAuthRequirement {
  kind: "authRequired";
}

export interface McpServerErrorState {
  kind: "error";
  error: ErrorInfo;
}

export interface McpServerStoppedState {
  kind: "stopped";
}

/** @open */
export type McpAuthRequiredReason = "required" | "expired" | "insufficientScope";

/** A challenge from an MCP server. Answer it with `authenticate`. */
export interface McpAuthRequirement {
  reason: McpAuthRequiredReason;
  oauthClient?: McpOAuthClient;
  resource: ProtectedResourceMetadata;
  /** Ask for these, and not for the resource's `scopes_supported`. */
  requiredScopes?: string[];
  description?: string;
}

export interface McpOAuthClient {
  clientId: string;
  clientSecret?: string;
}

export interface McpServerCustomizationApps {
  capabilities: AhpMcpUiHostCapabilities;
}

/** The groups of MCP methods that the server's channel serves. Each is offered by being present. */
export interface AhpMcpUiHostCapabilities {
  serverTools?: { listChanged?: boolean };
  serverResources?: { listChanged?: boolean };
  logging?: Record<string, unknown>;
  sampling?: { tools?: Record<string, unknown> };
}
