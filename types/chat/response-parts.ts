import type { ContentRef, ErrorInfo, StringOrMarkdown, WithMeta } from "../common/basics.js";
import type { ChatInputRequest, ChatInputResponseKind } from "./questions.js";
import type { ToolCallState } from "./tool-calls.js";

/** @open */
export type ResponsePart =
  | MarkdownResponsePart
  | ResourceResponsePart
  | ToolCallResponsePart
  | ReasoningResponsePart
  | SystemNotificationResponsePart
  | InputRequestResponsePart
  | ErrorResponsePart;

/** Text of the reply, which `chat/delta` extends. */
export interface MarkdownResponsePart {
  kind: "markdown";
  id: string;
  content: string;
}

export interface ResourceResponsePart extends ContentRef {
  kind: "contentRef";
}

export interface ToolCallResponsePart {
  kind: "toolCall";
  toolCall: ToolCallState;
}

export interface ReasoningTimingFields {
  /**
   * ISO 8601, by the clock of whoever produced the reasoning.
   * @since 1.1.0
   */
  startedAt?: string;
  /**
   * In milliseconds. Absent means unfinished or unknown, so don't work it out from a clock.
   * @asType integer
   * @minimum 0
   * @since 1.1.0
   */
  duration?: number;
}

/** The model's thinking, which `chat/reasoning` extends. */
export interface ReasoningResponsePart extends ReasoningTimingFields {
  kind: "reasoning";
  id: string;
  content: string;
}

export interface SystemNotificationResponsePart extends WithMeta {
  kind: "systemNotification";
  content: StringOrMarkdown;
}

export interface InputRequestResponsePart {
  kind: "inputRequest";
  request: ChatInputRequest;
  /** Absent until someone has answered. */
  response?: ChatInputResponseKind;
}

/** A failure. A resumed turn keeps it, so it can also sit in the middle of a turn that succeeded. */
export interface ErrorResponsePart {
  kind: "error";
  error: ErrorInfo;
  /** Only `true` allows `chat/turnResume`. */
  resumable?: boolean;
}
