import type { ContentRef, StringOrMarkdown, URI } from "../common/basics.js";
import type { FileEdit } from "../common/file-edits.js";

export interface ToolCallResult {
  success: boolean;
  /** What to show once the call is over. */
  pastTenseMessage: StringOrMarkdown;
  content?: ToolResultContent[];
  structuredContent?: Record<string, unknown>;
  error?: { message: string; code?: string };
  /**
   * The `_meta` that an MCP tool returned.
   * @since 1.1.0
   */
  resultMetadata?: Record<string, unknown>;
}

/** @open */
export type ToolResultContent =
  | ToolResultTextContent
  | ToolResultEmbeddedResourceContent
  | ToolResultResourceContent
  | ToolResultFileEditContent
  | ToolResultTerminalContent
  | ToolResultSubagentContent;

export interface ToolResultTextContent {
  type: "text";
  text: string;
}

export interface ToolResultEmbeddedResourceContent {
  type: "embeddedResource";
  /** Base64. */
  data: string;
  contentType: string;
}

export interface ToolResultResourceContent extends ContentRef {
  type: "resource";
}

export interface ToolResultFileEditContent extends FileEdit {
  type: "fileEdit";
}

export interface ToolResultTerminalContent {
  type: "terminal";
  /** The terminal channel that has the output. */
  resource: URI;
  title: string;
  isPty?: boolean;
  result?: TerminalCommandResult;
}

export interface TerminalCommandResult {
  exitCode?: number;
  /** Some or all of the output. */
  preview?: string;
  truncated?: boolean;
}

export interface ToolResultSubagentContent {
  type: "subagent";
  /** The subagent's chat. */
  resource: URI;
  title: string;
  agentName?: string;
  description?: string;
}
