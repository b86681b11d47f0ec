import type { AnnotationsSummary } from "../annotations/state.js";
import type { Changeset } from "../changeset/state.js";
import type { ChatInteractivity, ChatOrigin, ChatSummary } from "../chat/state.js";
import type { ErrorInfo, URI, WithMeta } from "../common/basics.js";
import type { ConfigPropertySchema } from "../common/config.js";
import type { ChangesSummary } from "../common/file-edits.js";
import type { ClientPluginCustomization, Customization } from "./customizations.js";
import type { SessionInputRequest } from "./input-needed.js";

/**
 * A set of bits, for sessions and chats alike. Test bits, and keep those that you don't know.
 * @asType integer
 * @minimum 0
 * @maximum 4294967295
 */
export type SessionStatus = number;

/**
 * VS Code stays in `creating` until the first turn, so don't wait for `ready`.
 * @open
 */
export type SessionLifecycle = "creating" | "ready" | "failed";

/**
 * What made a session, if a person didn't.
 * @open
 */
export type SessionOrigin = AutomationSessionOrigin;

/** @experimental */
export interface AutomationSessionOrigin {
  kind: "automation";
  automation: URI;
  run: URI;
}

export interface SessionMetadata extends WithMeta {
  provider: string;
  title: string;
  status: SessionStatus;
  /** A few words on what the agent is doing now. */
  activity?: string;
  project?: ProjectInfo;
  /** @draftKey uri */
  workingDirectories?: URI[];
  /** @experimental */
  annotations?: AnnotationsSummary;
  origin?: SessionOrigin;
}

/** A session holds chats, and the turns live on those. */
export interface SessionState extends SessionMetadata {
  lifecycle: SessionLifecycle;
  creationError?: ErrorInfo;
  serverTools?: ToolDefinition[];
  activeClients: SessionActiveClient[];
  chats: ChatSummary[];
  defaultChat?: URI;
  config?: SessionConfigState;
  customizations?: Customization[];
  changesets?: Changeset[];
  /** Everything that any of its chats is waiting for. */
  inputNeeded?: SessionInputRequest[];
}

/** A session as the catalogue lists it. */
export interface SessionSummary extends SessionMetadata {
  resource: URI;
  /** ISO 8601. */
  createdAt: string;
  /** ISO 8601. */
  modifiedAt: string;
  changes?: ChangesSummary;
  /** @since 1.0.0 */
  chats?: SessionChatSummary[];
  /** @since 1.0.0 */
  defaultChat?: URI;
}

/** @since 1.0.0 */
export interface SessionChatSummary {
  resource: URI;
  title: string;
  origin?: ChatOrigin;
  /** Absent means `full`. */
  interactivity?: ChatInteractivity;
  /** Absent means unknown. */
  status?: SessionStatus;
  changes?: ChangesSummary;
  /**
   * The chat's agent. Absent means the session's.
   * @since 1.1.0
   */
  provider?: string;
}

export interface ProjectInfo {
  uri: URI;
  displayName: string;
}

/** A client that lends tools or plugins to the session. */
export interface SessionActiveClient {
  clientId: string;
  displayName?: string;
  tools: ToolDefinition[];
  customizations?: ClientPluginCustomization[];
}

export interface SessionConfigState {
  schema: SessionConfigSchema;
  values: Record<string, unknown>;
}

export interface SessionConfigSchema {
  type: "object";
  properties: Record<string, SessionConfigPropertySchema>;
  required?: string[];
}

export interface SessionConfigPropertySchema extends ConfigPropertySchema {
  /** More values can be had from `sessionConfigCompletions`. */
  enumDynamic?: boolean;
  /**
   * Each chat may have a value of its own.
   * @since 1.1.0
   */
  chatMutable?: boolean;
}

export interface ToolDefinition extends WithMeta {
  name: string;
  title?: string;
  description?: string;
  inputSchema?: ToolSchema;
  outputSchema?: ToolSchema;
  annotations?: ToolAnnotations;
}

/** A JSON Schema for an object. Any other keyword of JSON Schema may be added. */
export interface ToolSchema {
  type: "object";
  properties?: Record<string, Record<string, unknown>>;
  required?: string[];
  [keyword: string]: unknown;
}

/** What a tool claims about itself. Nothing enforces it. */
export interface ToolAnnotations {
  title?: string;
  readOnlyHint?: boolean;
  destructiveHint?: boolean;
  idempotentHint?: boolean;
  openWorldHint?: boolean;
}
