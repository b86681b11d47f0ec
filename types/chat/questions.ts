import type { URI } from "../common/basics.js";

/** Questions from the agent to the user, or just a `url` to visit. */
export interface ChatInputRequest {
  id: string;
  message?: string;
  url?: URI;
  questions?: ChatInputQuestion[];
  /** Keyed by question id. */
  answers?: Record<string, ChatInputAnswer>;
}

export type ChatInputResponseKind = "accept" | "decline" | "cancel";

/** @open */
export type ChatInputQuestion =
  | ChatInputTextQuestion
  | ChatInputNumberQuestion
  | ChatInputBooleanQuestion
  | ChatInputSingleSelectQuestion
  | ChatInputMultiSelectQuestion;

export interface ChatInputQuestionBase {
  id: string;
  title?: string;
  message: string;
  required?: boolean;
}

/** `min` and `max` bound the answer's length. */
export interface ChatInputTextQuestion extends ChatInputQuestionBase {
  kind: "text";
  format?: string;
  min?: number;
  max?: number;
  defaultValue?: string;
}

export interface ChatInputNumberQuestion extends ChatInputQuestionBase {
  kind: "number" | "integer";
  min?: number;
  max?: number;
  defaultValue?: number;
}

export interface ChatInputBooleanQuestion extends ChatInputQuestionBase {
  kind: "boolean";
  defaultValue?: boolean;
}

export interface ChatInputSelectQuestionBase extends ChatInputQuestionBase {
  options: ChatInputOption[];
  allowFreeformInput?: boolean;
}

export interface ChatInputSingleSelectQuestion extends ChatInputSelectQuestionBase {
  kind: "single-select";
}

/** `min` and `max` bound how many options are picked. */
export interface ChatInputMultiSelectQuestion extends ChatInputSelectQuestionBase {
  kind: "multi-select";
  min?: number;
  max?: number;
}

export interface ChatInputOption {
  id: string;
  label: string;
  description?: string;
  recommended?: boolean;
}

export type ChatInputAnswer = ChatInputAnswered | ChatInputSkipped;

export interface ChatInputAnswered {
  state: "draft" | "submitted";
  value: ChatInputAnswerValue;
}

export interface ChatInputSkipped {
  state: "skipped";
  freeformValues?: string[];
}

/** @open */
export type ChatInputAnswerValue =
  | ChatInputTextAnswerValue
  | ChatInputNumberAnswerValue
  | ChatInputBooleanAnswerValue
  | ChatInputSelectedAnswerValue
  | ChatInputSelectedManyAnswerValue;

export interface ChatInputTextAnswerValue {
  kind: "text";
  value: string;
}

/** Answers an `integer` question too. */
export interface ChatInputNumberAnswerValue {
  kind: "number";
  value: number;
}

export interface ChatInputBooleanAnswerValue {
  kind: "boolean";
  value: boolean;
}

/** Answers a `single-select` question with an option's id. */
export interface ChatInputSelectedAnswerValue {
  kind: "selected";
  value: string;
  freeformValues?: string[];
}

/** Answers a `multi-select` question with option ids. */
export interface ChatInputSelectedManyAnswerValue {
  kind: "selected-many";
  value: string[];
  freeformValues?: string[];
}
