import type {
  ChatInputAnswer,
  ChatInputRequest,
  ChatInputResponseKind,
  ConfirmationOption,
  Message,
  Problem,
  ProtectedResourceMetadata,
  ResponsePart,
  Result,
  SessionConfigSchema,
  SessionModelInfo,
  ToolDefinition,
  ToolResultContent,
  Turn,
  UsageInfo,
} from "@ahp/abstractions";

/** What clients are told about an agent, and which it may change later through {@link AgentContext.update}. */
export interface AgentDetails {
  /** The default is the provider. */
  readonly displayName?: string;
  readonly description?: string;
  /** The first is the default. With none, one called `default` is listed, since VS Code needs one. */
  readonly models?: readonly Omit<SessionModelInfo, "provider">[];
  /**
   * The settings of a session. A session keeps the schema that it was created with: the protocol can't change it. While
   * this is `"unknown"`, a new session has whichever settings its creator names, and the agent must check them itself.
   */
  readonly config?: SessionConfigSchema | "unknown";
}

/**
 * What a host serves. Only `provider` and `run` are needed. If any other method throws, `onProblem` is told.
 *
 * @example
 * const echo: Agent = { provider: "echo", run: (turn) => turn.text(`You said: ${turn.prompt}`) };
 */
export interface Agent extends AgentDetails {
  /** The agent's id. VS Code uses it as a URI scheme, so it is a letter followed by letters, digits, `+`, `-` or `.`. */
  readonly provider: string;
  /** The resources for which each connection must send a token before it uses this agent. */
  readonly protectedResources?: readonly ProtectedResourceMetadata[];
  /** Whether a chat may be forked. The default is true; an agent that doesn't read `turn.history` should say false. */
  readonly forks?: boolean;
  /** Whether a change to a session's `chatMutable` setting reaches its existing chats too. The default is false. */
  readonly configReachesChats?: boolean;
  /** Whether a session may have several working directories. The default is false. */
  readonly multipleDirectories?: boolean;
  /**
   * Answers one message. Returning ends the turn. Throwing fails it, and every client sees the error's message; an
   * `AhpError` whose problem is `resumable` lets them resume it. After a cancel, the chat's next turn may start before
   * this one has returned.
   */
  run(turn: AgentTurn): unknown;
  /** Called once, before any client is served. A promise that it returns is not waited for. */
  start?(context: AgentContext): unknown;
  /** Whether to accept a client's token. It has 10 seconds to answer. The default accepts any. */
  checkToken?(resource: string, token: string): boolean | Promise<boolean>;
  /** Called once chats are gone for good: one chat, or, with `whole`, a session and all of its chats. */
  disposed?(gone: { readonly session: string; readonly chats: readonly string[]; readonly whole: boolean }): unknown;
  /** Called as the host closes, after its turns have been stopped. The host waits for it, up to `closeTimeoutMs`. */
  close?(): unknown;
}

/** A place for JSON of the agent's own, which survives a restart and which no client sees. */
export interface AgentData {
  /** What was last saved, or `undefined`. */
  readonly data: unknown;
  /** Replaces `data`, and resolves once it is stored. It may be called after the turn has ended. */
  save(data: unknown): Promise<Result<void>>;
}

/** An agent's link to its host. `data` belongs to the agent as a whole, such as the models that it last found. */
export interface AgentContext extends AgentData {
  /** Changes the details that are given, and tells every client. Invalid details go to `onProblem` instead. */
  update(details: AgentDetails): void;
  /** Passes a problem to the host's `onProblem`. */
  report(problem: Problem): void;
}

/** The session of a turn. Its methods may be called after the turn has ended. */
export interface AgentSession extends AgentData {
  readonly uri: string;
  /** The principal that created it. */
  readonly owner: string;
  /** The chat's `file:` URIs, each inside the host's workspace. Empty if the host has no workspace. */
  readonly workingDirectories: readonly string[];
  /** Names the session, unless a user has named it. */
  setTitle(title: string): Promise<Result<void>>;
  /** Changes settings: a `chatMutable` one for the turn's chat alone. Keys that the schema lacks are left out. */
  setConfig(values: Readonly<Record<string, unknown>>): Promise<Result<void>>;
}

/** A change to one file. Leave out `before` for a new file, and `after` for a deleted one. */
export interface FileChange {
  readonly uri: string;
  readonly before?: string;
  readonly after?: string;
}

/** What a tool gave: text, or text and file changes with any other content that the protocol has. */
export type ToolOutput =
  | string
  | {
      readonly text?: string;
      readonly edits?: readonly FileChange[];
      readonly content?: readonly ToolResultContent[];
      readonly structured?: Record<string, unknown>;
    };

/** How a tool call is shown. */
export interface ToolCallDetails {
  /** A line that says what the call does, and all that VS Code's approval shows. The default is its name and input. */
  readonly message?: string;
  /** Text, or any JSON. */
  readonly input?: unknown;
}

/** What a user is shown when asked to approve a call. */
export interface ConfirmOptions {
  readonly title?: string;
  /** VS Code makes the first approving option its main button. The default is `allow` and `deny`. */
  readonly options?: readonly ConfirmationOption[];
  /** A preview of what the call would change. */
  readonly edits?: readonly FileChange[];
  /** Whether the user may change the input. */
  readonly editable?: boolean;
  /** Withdraws the question, which then resolves as not approved. The call must still be ended. */
  readonly signal?: AbortSignal;
}

/** A user's decision. A turn that ends first gives `approved: false` with no principal. */
export interface Confirmation {
  readonly approved: boolean;
  readonly principal?: string;
  /** The option that was picked, if one was. */
  readonly optionId?: string;
  /** The input as the user edited it, which is then what was approved. It is unchecked text. */
  readonly editedInput?: string;
  /** What the user said on refusing. */
  readonly reason?: string;
}

/** A tool call that the agent runs itself. Once it has ended, or been refused, its methods do nothing. */
export interface AgentToolCall {
  readonly id: string;
  /** Fills in what was not known at first. What a user has been asked to approve stays as it was shown. */
  update(details: ToolCallDetails): void;
  /**
   * Asks the users, and waits for the first answer. It may be called on a running call, and more than once: each question
   * waits for the one before it. An answer names only the call, so ask about a different action with a new call.
   */
  confirm(options?: ConfirmOptions): Promise<Confirmation>;
  /** Shows the call as running, with its output so far, which replaces any earlier output. */
  progress(output?: ToolOutput): void;
  complete(output?: ToolOutput): void;
  fail(message: string, output?: ToolOutput): void;
}

/** A message's attachment, in a form that a model can be given. It has `text`, or `data`, or only a `uri`. */
export interface AgentAttachment {
  readonly label: string;
  /** As the client wrote it: the host has neither read nor checked it. */
  readonly uri?: string;
  readonly contentType?: string;
  /** For an attached chat, its transcript. */
  readonly text?: string;
  /** Base64. */
  readonly data?: string;
}

/**
 * One turn, as its agent sees it. Calls take effect in the order in which they are made, awaited or not. None throws
 * or rejects: invalid output fails the turn, and once the turn has ended they do nothing. They work detached.
 */
export interface AgentTurn {
  readonly id: string;
  /** The message's text. */
  readonly prompt: string;
  readonly message: Message;
  /** Who sent the message, or resumed the turn. */
  readonly principal: string;
  /** The model that the message names, or else the agent's first. */
  readonly model: string;
  /** The settings in force for this chat. */
  readonly config: Readonly<Record<string, unknown>>;
  /** The chat's earlier turns, oldest first, each with its prompt and the text of its reply. */
  readonly history: readonly (Turn & { readonly prompt: string; readonly text: string })[];
  /** If this turn failed and is being resumed, the reply so far. */
  readonly resumed: readonly ResponsePart[] | undefined;
  readonly session: AgentSession;
  readonly chat: AgentData & { readonly uri: string };
  /** Aborted when the turn ends for any reason but the return of `run`. */
  readonly signal: AbortSignal;
  /** The tools that the session's clients offer just now. */
  readonly tools: readonly ToolDefinition[];

  /** Adds Markdown to the reply. Await it: it waits while the store, or every reader, is behind. */
  text(content: string, options?: { readonly newPart?: boolean }): Promise<void>;
  /** Like `text`, for the model's thinking. */
  reasoning(content: string, options?: { readonly newPart?: boolean }): Promise<void>;
  /** Adds a note that comes from the system rather than from the model. */
  notice(content: string): void;
  /** Shows the agent's plan as it now stands. The protocol has no plans, so it appears as a finished tool call. */
  plan(steps: readonly { readonly text: string; readonly status: "pending" | "running" | "done" }[]): void;
  /** Shows a call that the agent is about to make. `title` is the tool's name for people. */
  toolCall(call: ToolCallDetails & { readonly name: string; readonly title?: string }): AgentToolCall;
  /** Has a client run one of `tools`. It fails if nobody offers it, its client leaves, or it is refused. */
  callTool(
    name: string,
    input: unknown,
    options?: { readonly confirm?: boolean },
  ): Promise<Result<{ text: string; content: readonly ToolResultContent[]; structured?: Record<string, unknown> }>>;
  /**
   * Asks the users, and waits. `values` holds each submitted answer's plain value, by question id. If the turn ends
   * first, or `signal` aborts, the response is `cancel`.
   */
  ask(
    request: Omit<ChatInputRequest, "id" | "answers">,
    options?: { readonly signal?: AbortSignal },
  ): Promise<{
    response: ChatInputResponseKind;
    values: Record<string, string | number | boolean | string[]>;
    answers: Record<string, ChatInputAnswer>;
  }>;
  /** Takes the steering messages that are waiting. Any that are never taken run as turns of their own. */
  steering(): Promise<Message[]>;
  /** The message's attachments. One whose content is gone has only its label and URI. */
  attachments(): Promise<AgentAttachment[]>;
  /** The token that the sender's connection gave for one of the agent's `protectedResources`. */
  token(resource: string): string | undefined;
  /** Sets what the turn has used so far. */
  usage(usage: UsageInfo): void;
  /** Names the session, unless a user has named it. Until then its title is the start of its first prompt. */
  title(title: string): void;
  /** Ends the turn as cancelled. */
  cancel(): void;
}
