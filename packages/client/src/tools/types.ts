import type { ClientPluginCustomization, Result, ToolCallResult, ToolDefinition } from "@ahp/abstractions";
import type { HostConnection } from "../connection/types.js";

export interface ToolContext {
  /** Aborted when the call ends without this result, or the session is released. */
  readonly signal: AbortSignal;
  /** The URI of the chat that made the call. */
  readonly chat: string;
}

/** Text, or a result in which `success` defaults to true unless there is an `error`. A tool may also return any JSON. */
export type ToolOutput = string | Partial<ToolCallResult>;

/** A tool that the agent can call and this client runs. `tool()` makes one whose input is typed and checked. */
export interface ClientTool extends Omit<ToolDefinition, "name"> {
  /** Approves the agent's calls to this tool without asking the app. Default: false. */
  autoApprove?: boolean;
  /** `input` is parsed, but not checked against `inputSchema`. Throwing gives the agent a failed result. */
  run(input: Record<string, unknown>, context: ToolContext): ToolOutput | Promise<ToolOutput>;
}

/** Skills, agents and MCP servers that this client lends to a session. `pluginFolder` makes one from a folder. */
export interface Plugin {
  /** What the host is told. The host then reads the files under its `uri` from this client. */
  readonly customization: ClientPluginCustomization;
  /** Answers those reads until the result is disposed of. Called for each session, before the plugin is offered. */
  serve?(host: HostConnection): Promise<Result<Disposable>>;
}
