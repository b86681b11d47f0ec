import type {
  ChatInputAnswer,
  ChatInputRequest,
  Result,
  Store,
  ToolCallAuthRequiredState,
  ToolCallConfirmationState,
} from "@ahp/abstractions";
import type { Credential } from "../connection/types.js";
import type { HostContext } from "../support/context.js";
import type { Synced } from "../support/types.js";

/** An answer holds only for the request that it was given for. A late one sends nothing, and gives `Conflict`. */
export type PendingInput = PendingConfirmation | PendingQuestion | PendingAuthentication;

/** What every kind of pending input has. */
export interface PendingRequest {
  /** The same on every client and across reconnects, for as long as the request asks the same thing. */
  readonly id: string;
  /** The URI of its session. */
  readonly session: string;
  /** The URI of the chat that asks, which may be a subagent's. */
  readonly chat: string;
  /** Aborted once the request is no longer open, as when another client has answered. */
  readonly signal: AbortSignal;
}

export interface ApproveOptions {
  /** The id of one of the call's `options`. */
  optionId?: string;
  /** Replaces the input of a call that is `editable`. JSON text. */
  editedInput?: string;
}

export interface PendingConfirmation extends PendingRequest {
  readonly kind: "confirmation";
  /** Its `status` says whether the call or its result is to be approved. */
  readonly toolCall: ToolCallConfirmationState;
  approve(options?: ApproveOptions): Promise<Result<void>>;
  /** VS Code does not pass the reason on to the model. */
  deny(reason?: string, options?: Pick<ApproveOptions, "optionId">): Promise<Result<void>>;
}

/** Text, a number, a boolean, an option's id or several, as the question's kind needs; or the protocol's own form. */
export type Answer = string | number | boolean | string[] | ChatInputAnswer;

export interface PendingQuestion extends PendingRequest {
  readonly kind: "question";
  readonly request: ChatInputRequest;
  /** Keyed by question id. */
  answer(answers?: Readonly<Record<string, Answer>>): Promise<Result<void>>;
  decline(): Promise<Result<void>>;
}

/** A tool call that waits until its MCP server has a token. `toolCall.auth` says for what. */
export interface PendingAuthentication extends PendingRequest {
  readonly kind: "authentication";
  readonly toolCall: ToolCallAuthRequiredState;
  /** Succeeds when the call has stopped waiting. `scopes` defaults to those that it asks for. */
  authenticate(credential: Credential): Promise<Result<void>>;
  /** Fails the call. The turn goes on without it. */
  decline(): Promise<Result<void>>;
}

/** A handler that returns without answering leaves the request pending. One that throws refuses, and is reported. */
export interface InputHandlers {
  onConfirm?: (confirmation: PendingConfirmation) => unknown;
  onQuestion?: (question: PendingQuestion) => unknown;
  onAuthenticate?: (authentication: PendingAuthentication) => unknown;
}

export interface InboxOptions extends InputHandlers {
  /** A session, or its URI. Anything else ends the inbox with `ValidationFailed`. Default: every session. */
  session?: string | { readonly uri: string };
  /** Aborting releases the inbox. */
  signal?: AbortSignal;
}

/** All that waits for a person, in the order in which it was first seen. */
export interface Inbox extends Store<Synced<readonly PendingInput[]>>, Disposable {
  /** The context of the connection that it was opened on. */
  readonly context?: HostContext;
  /** Lets go of its sessions, as disposing does. Their requests stay open on the host. */
  release(): void;
}
