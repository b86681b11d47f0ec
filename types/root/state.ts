import type { ProtectedResourceMetadata } from "../common/auth.js";
import type { JsonPrimitive, WithMeta } from "../common/basics.js";
import type { ConfigSchema } from "../common/config.js";
import type { Customization } from "../session/customizations.js";
import type { TerminalInfo } from "../terminal/state.js";

/** What the host offers. Sessions are not in here: see `listSessions`. */
export interface RootState extends WithMeta {
  agents: AgentInfo[];
  activeSessions?: number;
  terminals?: TerminalInfo[];
  config?: RootConfigState;
}

export interface RootConfigState {
  schema: ConfigSchema;
  values: Record<string, unknown>;
}

export interface AgentInfo {
  /** The id to pass to `createSession`. */
  provider: string;
  displayName: string;
  description: string;
  models: SessionModelInfo[];
  protectedResources?: ProtectedResourceMetadata[];
  customizations?: Customization[];
  capabilities?: AgentCapabilities;
}

/** Each is offered by being present. */
export interface AgentCapabilities {
  multipleChats?: MultipleChatsCapability;
  multipleWorkingDirectories?: MultipleWorkingDirectoriesCapability;
}

export interface MultipleChatsCapability {
  fork?: boolean;
  sideChat?: boolean;
}

export interface MultipleWorkingDirectoriesCapability {
  /** The first directory can be neither removed nor moved. */
  immutablePrimary?: boolean;
  /** The first directory can be swapped for another. Overrides `immutablePrimary`. */
  primaryReplacement?: boolean;
}

export type PolicyState = "enabled" | "disabled" | "unconfigured";

export interface SessionModelInfo extends WithMeta {
  id: string;
  provider: string;
  name: string;
  maxContextWindow?: number;
  maxOutputTokens?: number;
  maxPromptTokens?: number;
  supportsVision?: boolean;
  policyState?: PolicyState;
  /** Describes the `config` of a `ModelSelection` for this model. */
  configSchema?: ConfigSchema;
  /**
   * The model's maker.
   * @since 1.1.0
   */
  vendor?: string;
}

export interface ModelSelection {
  id: string;
  config?: Record<string, JsonPrimitive>;
}
