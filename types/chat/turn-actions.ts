import type { UsageInfo, WithMeta } from "../common/basics.js";
import type { Message } from "./messages.js";
import type { ChatInputAnswer, ChatInputRequest, ChatInputResponseKind } from "./questions.js";
import type { ErrorResponsePart, ReasoningTimingFields, ResponsePart } from "./response-parts.js";

export interface TurnActionBase extends WithMeta {
  turnId: string;
}

export interface TurnEndBase extends TurnActionBase {
  /** In milliseconds, by the sender's clock. */
  duration: number;
}

export interface TextAppendBase extends TurnActionBase {
  partId: string;
  content: string;
}

/**
 * Replaces any active turn, so queue a message instead while one runs.
 * @clientDispatchable
 */
export interface ChatTurnStartedAction extends TurnActionBase {
  type: "chat/turnStarted";
  /** ISO 8601. */
  startedAt: string;
  message: Message;
  /** The pending message that this turn came from. */
  queuedMessageId?: string;
}

/** Appends to a markdown part. */
export interface ChatDeltaAction extends TextAppendBase {
  type: "chat/delta";
}

/** Appends to a reasoning part, and sets whichever of its times are given. */
export interface ChatReasoningAction extends TextAppendBase, ReasoningTimingFields {
  type: "chat/reasoning";
}

export interface ChatResponsePartAction extends TurnActionBase {
  type: "chat/responsePart";
  part: ResponsePart;
}

export interface ChatUsageAction extends TurnActionBase {
  type: "chat/usage";
  usage: UsageInfo;
}

export interface ChatTurnCompleteAction extends TurnEndBase {
  type: "chat/turnComplete";
}

/** @clientDispatchable */
export interface ChatTurnCancelledAction extends TurnEndBase {
  type: "chat/turnCancelled";
}

/** Ends the turn as failed. */
export interface ChatErrorAction extends TurnEndBase {
  type: "chat/error";
  part: ErrorResponsePart;
}

/**
 * Makes the last turn active again, if it ended in a resumable error.
 * @clientDispatchable
 */
export interface ChatTurnResumeAction {
  type: "chat/turnResume";
  turnId: string;
}

export interface ChatInputRequestedAction {
  type: "chat/inputRequested";
  request: ChatInputRequest;
}

/**
 * Shares one answer with other clients while the request is still open.
 * @clientDispatchable
 */
export interface ChatInputAnswerChangedAction {
  type: "chat/inputAnswerChanged";
  requestId: string;
  questionId: string;
  /** Leave it out to clear the answer. */
  answer?: ChatInputAnswer;
}

/** @clientDispatchable */
export interface ChatInputCompletedAction {
  type: "chat/inputCompleted";
  requestId: string;
  response: ChatInputResponseKind;
  /** Keyed by question id. These override the answers shared so far. */
  answers?: Record<string, ChatInputAnswer>;
}
