import type { ChatInputRequest } from "../chat/questions.js";
import type { ToolCallAuthRequiredState, ToolCallConfirmationState, ToolCallRunningState } from "../chat/tool-calls.js";
import type { URI } from "../common/basics.js";

/** @open */
export type SessionInputRequest =
  | SessionChatInputRequest
  | SessionToolConfirmationRequest
  | SessionToolClientExecutionRequest
  | SessionToolAuthenticationRequest;

export interface SessionInputRequestBase {
  id: string;
  /** Dispatch the answer here. No subscription to it is needed. */
  chat: URI;
}

export interface SessionChatInputRequest extends SessionInputRequestBase {
  kind: "chatInput";
  request: ChatInputRequest;
}

export interface SessionToolConfirmationRequest extends SessionInputRequestBase {
  kind: "toolConfirmation";
  turnId: string;
  toolCall: ToolCallConfirmationState;
}

/** A tool call that the named client has to run. */
export interface SessionToolClientExecutionRequest extends SessionInputRequestBase {
  kind: "toolClientExecution";
  turnId: string;
  clientId: string;
  toolCall: ToolCallRunningState;
}

export interface SessionToolAuthenticationRequest extends SessionInputRequestBase {
  kind: "toolAuthentication";
  turnId: string;
  toolCall: ToolCallAuthRequiredState;
}
