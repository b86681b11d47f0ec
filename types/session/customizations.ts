import type { Icon, TextRange, URI, WithMeta } from "../common/basics.js";
import type { McpServerCustomizationApps, McpServerState } from "../mcp/servers.js";

/**
 * Something that extends an agent.
 * @open
 */
export type Customization = PluginCustomization | DirectoryCustomization | McpServerCustomization;

/**
 * What a plugin or a directory contains.
 * @open
 */
export type ChildCustomization =
  | AgentCustomization
  | SkillCustomization
  | PromptCustomization
  | RuleCustomization
  | HookCustomization
  | McpServerCustomization;

/** @open */
export type ChildCustomizationType = "agent" | "skill" | "prompt" | "rule" | "hook" | "mcpServer";

/**
 * A decision to turn something on or off. In a list the narrowest scope comes first, and wins.
 * @open
 */
export type CustomizationEnablement =
  | { kind: "session"; enabled: boolean }
  | { kind: "workspace"; uri: URI; enabled: boolean }
  | { kind: "global"; enabled: boolean };

export type CustomizationLoadState =
  CustomizationLoadingState | CustomizationLoadedState | CustomizationDegradedState | CustomizationErrorState;

export interface CustomizationLoadingState {
  kind: "loading";
}

export interface CustomizationLoadedState {
  kind: "loaded";
}

export interface CustomizationDegradedState {
  kind: "degraded";
  message: string;
}

export interface CustomizationErrorState {
  kind: "error";
  message: string;
}

export interface CustomizationBase extends WithMeta {
  id: string;
  uri: URI;
  name: string;
  icons?: Icon[];
  /** The part of the file at `uri` that defines it. */
  range?: TextRange;
}

export interface ContainerCustomizationBase extends CustomizationBase {
  /** The client that lent it, if any did. */
  clientId?: string;
  load?: CustomizationLoadState;
  children?: ChildCustomization[];
}

export interface PluginCustomization extends ContainerCustomizationBase {
  type: "plugin";
  version?: string;
  /** No decisions means enabled. */
  enablement?: CustomizationEnablement[];
}

/** A plugin as a client publishes it. */
export interface ClientPluginCustomization extends PluginCustomization {
  /** Change it to make the host read the plugin again. */
  nonce?: string;
  /** Keyed by the child's name. */
  childEnablement?: Record<string, CustomizationEnablement[]>;
}

export interface DirectoryCustomization extends ContainerCustomizationBase {
  type: "directory";
  enabled: boolean;
  contents: ChildCustomizationType;
  writable: boolean;
}

export interface ChildCustomizationBase extends CustomizationBase {
  enabled?: boolean;
}

export interface InvocableCustomizationBase extends ChildCustomizationBase {
  description?: string;
  disableModelInvocation?: boolean;
  disableUserInvocation?: boolean;
}

export interface AgentCustomization extends InvocableCustomizationBase {
  type: "agent";
  model?: string;
  tools?: string[];
}

export interface SkillCustomization extends InvocableCustomizationBase {
  type: "skill";
}

export interface PromptCustomization extends ChildCustomizationBase {
  type: "prompt";
  description?: string;
}

export interface RuleCustomization extends ChildCustomizationBase {
  type: "rule";
  description?: string;
  alwaysApply?: boolean;
  globs?: string[];
}

export interface HookCustomization extends ChildCustomizationBase {
  type: "hook";
}

export interface McpServerCustomization extends CustomizationBase {
  type: "mcpServer";
  /** No decisions means enabled. */
  enablement?: CustomizationEnablement[];
  state: McpServerState;
  /** Where to speak MCP to it. Can change or vanish with any update. */
  channel?: URI;
  mcpApp?: McpServerCustomizationApps;
  /**
   * The server's skills. Absent means that they are not known.
   * @since 1.1.0
   */
  children?: SkillCustomization[];
}

/** Picks a custom agent by the `uri` of its `AgentCustomization`. */
export interface AgentSelection {
  uri: URI;
}
