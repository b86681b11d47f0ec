import type {
  ChatInputQuestion,
  ConfirmationOption,
  InputRequestResponsePart,
  Message,
  TextRange,
  ToolCallState,
  UsageInfo,
} from "@ahp/abstractions";

/** Steps to take, or none. A promise holds the turn open until it settles. */
export type NextSteps = readonly Step[] | undefined | PromiseLike<readonly Step[] | undefined>;

/** A file's new content. `null` deletes it. */
export interface FileWrite {
  uri: string;
  content: string | Uint8Array | null;
}

/** Streams a part of the reply. A string goes out a word at a time; an array gives the chunks. */
export interface TextStep {
  kind: "text" | "reasoning";
  text: string | readonly string[];
}

export interface CallStep {
  name: string;
  /** Sent as JSON, unless it is a string. */
  input?: unknown;
  /** Publishes the input as a `ContentRef`, which a client must fetch with `resourceRead`. */
  inputByReference?: boolean;
  /** Waits for approval before the tool runs. */
  confirm?: boolean;
  /** Choices to offer with the request for approval. */
  options?: ConfirmationOption[];
  /** Gets the completed or cancelled call, and returns steps to take before the remaining ones. */
  after?: (call: ToolCallState) => NextSteps;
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
  /** Files that the tool changes if it succeeds. The request for approval and the result show both sides of each. */
  edits?: readonly FileWrite[];
  /** The resource of an MCP server that the tool belongs to. The call waits for a token for it, if there is none. */
  signIn?: string;
}

/** Delegates to a subagent, which takes `steps` in a chat of its own. Its reply is the call's result. */
export interface SubagentStep {
  kind: "subagent";
  steps: readonly Step[];
  /** The title of its chat. Default: `Subagent`. */
  title?: string;
  /** The message that starts its turn. Default: the title. */
  prompt?: string;
  /** Completes the call at once, so that the subagent works beside its parent and may outlast the parent's turn. */
  background?: boolean;
  /** Gets the completed call, and returns steps to take before the remaining ones. */
  after?: (call: ToolCallState) => NextSteps;
}

/** Changes a file with no tool call to show for it, as a shell command would. The session's changesets have it. */
export interface EditStep extends FileWrite {
  kind: "edit";
}

/** Adds the agent's comment on a file to the session's annotations. */
export interface AnnotateStep {
  kind: "annotate";
  uri: string;
  text: string;
  range?: TextRange;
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
  after?: (part: InputRequestResponsePart) => NextSteps;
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

/** Reports the tokens of one model call. */
export interface UsageStep {
  kind: "usage";
  usage: UsageInfo;
}

/** One thing that the agent does in a turn. */
export type Step =
  | TextStep
  | ToolStep
  | ClientToolStep
  | QuestionStep
  | FailStep
  | WaitStep
  | UsageStep
  | SubagentStep
  | EditStep
  | AnnotateStep;

export interface ScriptContext {
  readonly chat: string;
  /** Absent for a chat that was added outside any session. */
  readonly session: string | undefined;
  readonly turnId: string;
  readonly message: Message;
}

/** The steps of a turn, or `undefined` to leave it to the default agent. */
export type Script = (prompt: string, context: ScriptContext) => readonly Step[] | undefined;
