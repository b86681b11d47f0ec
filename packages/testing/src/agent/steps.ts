import type {
  ChatInputQuestion,
  ConfirmationOption,
  InputRequestResponsePart,
  Message,
  ToolCallState,
  UsageInfo,
} from "@ahp/abstractions";

/** Streams a part of the reply. A string goes out a word at a time; an array gives the chunks. */
export interface TextStep {
  kind: "text" | "reasoning";
  text: string | readonly string[];
}

interface CallStep {
  name: string;
  /** Sent as JSON, unless it is a string. */
  input?: unknown;
  /** Waits for approval before the tool runs. */
  confirm?: boolean;
  /** Choices to offer with the request for approval. */
  options?: ConfirmationOption[];
  /** Gets the completed or cancelled call, and returns steps to take before the remaining ones. */
  after?: (call: ToolCallState) => readonly Step[] | undefined;
}

/** Calls a tool of the host's own. */
export interface ToolStep extends CallStep {
  kind: "tool";
  /** The text that the tool returns. */
  result?: string;
  /** Default: true. */
  success?: boolean;
  /** Waits for approval of the result. */
  confirmResult?: boolean;
}

/** Calls a tool that an active client offers, and waits for its result. Fails the call if none does. */
export interface ClientToolStep extends CallStep {
  kind: "clientTool";
}

/** Asks the user, and waits until the request is accepted, declined or cancelled. */
export interface QuestionStep {
  kind: "question";
  message?: string;
  /** Default: one text question with the id `answer`, or none if there is a `url`. */
  questions?: ChatInputQuestion[];
  url?: string;
  /** Gets the request with its answers and response, and returns steps to take before the remaining ones. */
  after?: (part: InputRequestResponsePart) => readonly Step[] | undefined;
}

/** Ends the turn with `chat/error`. Resuming it goes on with the remaining steps. */
export interface FailStep {
  kind: "fail";
  message: string;
  errorType?: string;
  resumable?: boolean;
}

/** Waits for `ms` of the host's clock or, without `ms`, until something else ends the turn. */
export interface WaitStep {
  kind: "wait";
  ms?: number;
}

export interface UsageStep {
  kind: "usage";
  usage: UsageInfo;
}

/** One thing that the agent does in a turn. */
export type Step = TextStep | ToolStep | ClientToolStep | QuestionStep | FailStep | WaitStep | UsageStep;

export interface ScriptContext {
  readonly chat: string;
  /** Absent for a chat that was added outside any session. */
  readonly session: string | undefined;
  readonly turnId: string;
  readonly message: Message;
}

/** The steps of a turn, or `undefined` to leave it to the default agent. */
export type Script = (prompt: string, context: ScriptContext) => readonly Step[] | undefined;
