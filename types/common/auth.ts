import type { URI } from "./basics.js";
import type { RootParams } from "./params.js";

/** Something that wants a bearer token, in the terms of RFC 9728. */
export interface ProtectedResourceMetadata {
  /** What to pass to `authenticate`. */
  resource: string;
  resource_name?: string;
  authorization_servers?: string[];
  jwks_uri?: string;
  scopes_supported?: string[];
  bearer_methods_supported?: string[];
  resource_signing_alg_values_supported?: string[];
  resource_documentation?: string;
  resource_policy_uri?: string;
  resource_tos_uri?: string;
  /** Whether the agent is unusable without a token. Absent means true. */
  required?: boolean;
}

export interface AuthenticateParams extends RootParams {
  resource: string;
  /** An empty token revokes the one sent before. */
  token: string;
  scopes?: string[];
  /**
   * Seconds that the token has left.
   * @asType integer
   * @minimum 1
   * @since 1.0.0
   */
  expiresIn?: number;
  /**
   * The only consumer that may use the token. Give it again whenever the token is sent again.
   * @since 1.1.0
   */
  target?: AuthenticateTarget;
  /**
   * Opaque. It lets the host tell a new account from a new token.
   * @minLength 1
   * @since 1.1.0
   */
  accountId?: string;
}

/**
 * @open
 * @since 1.1.0
 */
export type AuthenticateTarget = McpServerAuthenticateTarget;

/**
 * One MCP server of one session.
 * @since 1.1.0
 */
export interface McpServerAuthenticateTarget {
  kind: "mcpServer";
  session: URI;
  customizationId: string;
}

export type AuthenticateResult = Record<string, unknown>;

/** @open */
export type AuthRequiredReason = "required" | "expired";

export interface AuthRequiredParams {
  channel: URI;
  resource: ProtectedResourceMetadata;
  reason?: AuthRequiredReason;
}
