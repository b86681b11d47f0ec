import type {
  AgentInfo,
  AgentSelection,
  ChatInputAnswer,
  ChatInputRequest,
  ChatSource,
  ChatState,
  MessageAttachment,
  ModelSelection,
  Problem,
  Result,
  SessionState,
  Store,
  ToolCallAuthRequiredState,
  ToolCallConfirmationState,
  ToolCallResult,
  ToolCallState,
  ToolDefinition,
  UsageInfo,
} from "@ahp/abstractions";
import type { Channel } from "../channels/types.js";
import type { Credential } from "../connection/types.js";
import type { WaitOptions } from "../support/options.js";
import type { Synced } from "../support/types.js";

export type ProviderStatus =
  | { readonly status: "available"; readonly agent: AgentInfo }
  | {
      /** `unavailable` also covers a host that cannot be reached; the problem's code tells the two apart. */
      readonly status: "unavailable" | "authenticationRequired" | "misconfigured" | "outdated";
      readonly problem: Problem;
      readonly agent?: AgentInfo;
    };

export interface ToolContext {
  /** Aborted when the call ends without this result, or the session is released. */
  readonly signal: AbortSignal;
  /** The URI of the chat that made the call. */
  readonly chat: string;
}

/** Text, or a result in which `success` defaults to true unless there is an `error`. */
export type ToolOutput = string | Partial<ToolCallResult>;

/** A tool that the agent can call and this client runs. */
export interface ClientTool extends Omit<ToolDefinition, "name"> {
  /** `input` is parsed, but not checked against `inputSchema`. Throwing gives the agent a failed result. */
  run(input: Record<string, unknown>, context: ToolContext): ToolOutput | Promise<ToolOutput>;
}

export interface OpenSessionOptions extends WaitOptions {
  /** Offered to the agent, by name, until the session is released. */
  tools?: Readonly<Record<string, ClientTool>>;
}

export interface CreateSessionOptions extends OpenSessionOptions {
  /** Default: the host's first agent. */
  provider?: string;
  /** Default: a random one, in the form that the host needs. */
  uri?: string;
  /** URIs, such as `file:///home/me/project`. */
  workingDirectories?: string[];
  /** The agent's own settings. */
  config?: Record<string, unknown>;
}

export interface CreateChatOptions extends WaitOptions {
  /** Default: a random one, in the form of the session's default chat. */
  uri?: string;
  /** Makes it a fork of another chat, or a side chat. */
  source?: ChatSource;
  /** A subset of the session's. */
  workingDirectories?: string[];
}

export interface SessionHandle extends Store<Synced<SessionState>>, AsyncDisposable {
  readonly uri: string;
  /** The default chat. */
  readonly chat: ChatHandle;
  /** For actions and events that have no method here. */
  readonly channel: Channel<"session">;
  /** Gives `OrchestrationUnavailable` if the agent lacks the capability. */
  createChat(options?: CreateChatOptions): Promise<Result<ChatHandle>>;
  /** Joins one of the chats that the session's state lists. */
  openChat(uri: string, options?: WaitOptions): Promise<Result<ChatHandle>>;
  rename(title: string, options?: WaitOptions): Promise<Result<void>>;
  /** Removes it from the host, and releases it. */
  delete(options?: WaitOptions): Promise<Result<void>>;
  /** Lets go of the session, its chats and its tools, as disposing does. The host keeps it, and its turns run on. */
  release(): void;
}

export interface MessageOptions {
  /** A model's id, or that with its settings. Default: the agent's choice. */
  model?: string | ModelSelection;
  /** A custom agent to answer the message. */
  agent?: AgentSelection;
  attachments?: MessageAttachment[];
}

/** A handler that returns without answering leaves the turn `paused`. One that throws refuses, and is reported. */
export interface TurnOptions {
  /** Aborting cancels the turn. */
  signal?: AbortSignal;
  onConfirm?: (confirmation: PendingConfirmation) => unknown;
  onQuestion?: (question: PendingQuestion) => unknown;
  onAuthenticate?: (authentication: PendingAuthentication) => unknown;
}

export interface SendOptions extends MessageOptions, TurnOptions {
  /** Queue even if the chat looks idle, so that a turn that another client starts at that moment is not replaced. */
  queue?: boolean;
}

export interface FollowOptions extends TurnOptions {
  /** Aborting releases the handle, and the turn runs on. */
  signal?: AbortSignal;
  /** Default: the active turn, or else the last one. */
  turnId?: string;
}

export interface ChatHandle extends Store<Synced<ChatState>>, Disposable {
  readonly uri: string;
  /** For actions and events that have no method here. */
  readonly channel: Channel<"chat">;
  /** Starts a turn, or queues it if the chat is busy. Any failure comes through the handle. */
  send(prompt: string, options?: SendOptions): TurnHandle;
  /** A handle on a turn that the chat already has, whoever started it. */
  follow(options?: FollowOptions): TurnHandle;
  /** Adds a message to the running turn, replacing one that the agent has not yet taken. `Conflict` if none runs. */
  steer(prompt: string, options?: MessageOptions & WaitOptions): Promise<Result<void>>;
  /** Puts a page of older turns into the state, and says whether there are more. */
  loadOlderTurns(options?: WaitOptions): Promise<Result<boolean>>;
  /** Only VS Code's host can. The title shows in the session's `chats`. */
  rename(title: string, options?: WaitOptions): Promise<Result<void>>;
  /** Removes it from the host, and releases it. */
  delete(options?: WaitOptions): Promise<Result<void>>;
  /** Lets go of the chat, as disposing does. Its open turn handles give `Cancelled`, while the turns run on. */
  release(): void;
}

export type TurnUpdate =
  | { readonly type: "text" | "reasoning"; readonly text: string }
  | { readonly type: "toolCall"; readonly toolCall: ToolCallState };

/** Each stream starts at the turn's beginning, goes on through pauses, and throws `AhpError` if the turn fails. */
export interface TurnHandle extends Disposable {
  /** The host's id for the turn, once it has started. A host that restarts may change it. */
  readonly id: string | undefined;
  /** The reply, in pieces. */
  text(): AsyncIterable<string>;
  /** The model's thinking, in pieces. */
  reasoning(): AsyncIterable<string>;
  /** A tool call each time it changes. A reader that is behind skips to the latest change within each status. */
  toolCalls(): AsyncIterable<ToolCallState>;
  /** Text, reasoning and tool calls in one stream, in order. */
  updates(): AsyncIterable<TurnUpdate>;
  /** Resolves when the turn ends, or pauses on something that no handler takes. Aborting ends only this wait. */
  wait(options?: { signal?: AbortSignal }): Promise<Result<TurnResult>>;
  /** Stops the turn, or takes it out of the queue. Succeeds if it has already ended. */
  cancel(): Promise<Result<void>>;
  /** Reopens a turn whose problem is `resumable`. The new handle has this one's handlers unless given others. */
  resume(options?: TurnOptions): TurnHandle;
  /** Stops following, as disposing does. Unless it has settled, the handle gives `Cancelled`, while the turn runs on. */
  release(): void;
}

export interface TurnResult {
  readonly status: "completed" | "cancelled" | "paused";
  /** The reply so far. */
  readonly text: string;
  readonly reasoning: string;
  readonly toolCalls: readonly ToolCallState[];
  readonly usage?: UsageInfo;
  /** What a `paused` turn waits for. Otherwise empty. */
  readonly pending: readonly PendingInput[];
}

/** An answer holds only for the request that it was given for. A late one sends nothing, and gives `Conflict`. */
export type PendingInput = PendingConfirmation | PendingQuestion | PendingAuthentication;

export interface ApproveOptions {
  /** The id of one of the call's `options`. */
  optionId?: string;
  /** Replaces the input of a call that is `editable`. JSON text. */
  editedInput?: string;
}

export interface PendingConfirmation {
  readonly kind: "confirmation";
  /** Its `status` says whether the call or its result is to be approved. */
  readonly toolCall: ToolCallConfirmationState;
  /** Aborted once the request is no longer open, as when another client has answered. */
  readonly signal: AbortSignal;
  approve(options?: ApproveOptions): Promise<Result<void>>;
  deny(reason?: string): Promise<Result<void>>;
}

/** Text, a number, a boolean, an option's id or several, as the question's kind needs; or the protocol's own form. */
export type Answer = string | number | boolean | string[] | ChatInputAnswer;

export interface PendingQuestion {
  readonly kind: "question";
  readonly request: ChatInputRequest;
  /** Aborted once the request is no longer open, as when another client has answered. */
  readonly signal: AbortSignal;
  /** Keyed by question id. */
  answer(answers?: Readonly<Record<string, Answer>>): Promise<Result<void>>;
  decline(): Promise<Result<void>>;
}

/** A tool call that waits until its MCP server has a token. `toolCall.auth` says for what. */
export interface PendingAuthentication {
  readonly kind: "authentication";
  readonly toolCall: ToolCallAuthRequiredState;
  /** Aborted once the request is no longer open, as when another client has answered. */
  readonly signal: AbortSignal;
  /** Succeeds when the call has stopped waiting. `scopes` defaults to those that it asks for. */
  authenticate(credential: Credential): Promise<Result<void>>;
  /** Fails the call. The turn goes on without it. */
  decline(): Promise<Result<void>>;
}
