import type { AgentInfo, ChatSource, ChatState, Problem, Result, SessionState, Store } from "@ahp/abstractions";
import type { Channel, ChannelOptions } from "../channels/types.js";
import type { HostConnection } from "../connection/types.js";
import type { HostContext } from "../support/context.js";
import type { WaitOptions } from "../support/options.js";
import type { EventStream, Synced } from "../support/types.js";
import type { ClientTool, Plugin } from "../tools/types.js";
import type { FollowOptions, MessageOptions, SendOptions, TurnHandle, TurnsOptions } from "../turns/types.js";

export type ProviderStatus =
  | { readonly status: "available"; readonly agent: AgentInfo }
  | {
      /** `unavailable` also covers a host that cannot be reached; the problem's code tells the two apart. */
      readonly status: "unavailable" | "authenticationRequired" | "misconfigured" | "outdated";
      readonly problem: Problem;
      readonly agent?: AgentInfo;
    };

export interface OpenChatOptions extends WaitOptions {
  /** Limits how much of a chat's history is loaded. A host may ignore it, and so does a chat that is already held. */
  view?: ChannelOptions["view"];
}

export interface OpenSessionOptions extends OpenChatOptions {
  /** Offered to the agent, by name, until the session is released. */
  tools?: Readonly<Record<string, ClientTool>>;
  /** Offered together with the tools. */
  plugins?: readonly Plugin[];
}

export interface CreateSessionOptions extends OpenSessionOptions {
  /** Default: the host's first agent. */
  provider?: string;
  /** Default: a random one, in the form that the host needs. */
  uri?: string;
  /** URIs, such as `file:///home/me/project`. */
  workingDirectories?: string[];
  /** The agent's own settings. A value that the host's schema does not offer gives `ValidationFailed`. */
  config?: Record<string, unknown>;
}

export interface CreateChatOptions extends WaitOptions {
  /** Default: a random one, in the form of the session's default chat. */
  uri?: string;
  /** Makes it a fork of another chat, or a side chat. */
  source?: ChatSource;
  /** A subset of the session's. Needs the agent's `multipleWorkingDirectories` capability, unless it is all of them. */
  workingDirectories?: string[];
  /** Its first title. */
  title?: string;
  /** An agent other than the session's. Needs the host's `multipleChatProviders` capability. */
  provider?: string;
  /** Its own settings, as for `configure`. */
  config?: Record<string, unknown>;
}

export interface ConfigureOptions extends WaitOptions {
  /** Drop the settings that are not given. Default: keep them. */
  replace?: boolean;
}

export interface SessionHandle extends Store<Synced<SessionState>>, Disposable, AsyncDisposable {
  readonly uri: string;
  /** The connection that it was opened on. */
  readonly host: HostConnection;
  /** That connection's context. */
  readonly context?: HostContext;
  /** The default chat. */
  readonly chat: ChatHandle;
  /** For actions and events that have no method here. */
  readonly channel: Channel<"session">;
  /** Gives `OrchestrationUnavailable` if the agent lacks the capability. */
  createChat(options?: CreateChatOptions): Promise<Result<ChatHandle>>;
  /** Joins one of the chats that the session's state lists. */
  openChat(uri: string, options?: OpenChatOptions): Promise<Result<ChatHandle>>;
  rename(title: string, options?: WaitOptions): Promise<Result<void>>;
  /** Changes the session's settings. `ValidationFailed` for a value that its schema does not offer. */
  configure(config: Record<string, unknown>, options?: ConfigureOptions): Promise<Result<void>>;
  /**
   * Removes it from the host, and releases it. **VS Code also removes the session's git worktree, with all its
   * uncommitted work.** Commit first, or call `release` instead.
   */
  delete(options?: WaitOptions): Promise<Result<void>>;
  /** Lets go of the session, its chats and its tools, as disposing does. The host keeps it, and its turns run on. */
  release(): void;
}

export interface ChatHandle extends Store<Synced<ChatState>>, Disposable, AsyncDisposable {
  readonly uri: string;
  /** The connection that it was opened on. */
  readonly host: HostConnection;
  /** That connection's context. */
  readonly context?: HostContext;
  /** For actions and events that have no method here. */
  readonly channel: Channel<"chat">;
  /**
   * Starts a turn, or queues it if the chat is busy. This never throws: a failure is the problem that `wait()` gives,
   * and that the handle's streams throw. The prompt is sent at most once. Without `onConfirm`, a tool that needs
   * approval pauses the turn.
   *
   * @example
   * const turn = chat.send("Why does the build fail?", { onConfirm: (call) => call.deny() });
   * for await (const text of turn.text()) process.stdout.write(text);
   */
  send(prompt: string, options?: SendOptions): TurnHandle;
  /** A handle on a turn that the chat already has, whoever started it. */
  follow(options?: FollowOptions): TurnHandle;
  /** A handle for each turn that starts from now on, whoever starts it. It finishes when the chat is released or deleted. */
  turns(options?: TurnsOptions): EventStream<TurnHandle>;
  /** Adds a message to the running turn. `Conflict` if none runs, or if the agent has yet to take an earlier message. */
  steer(prompt: string, options?: MessageOptions & WaitOptions): Promise<Result<void>>;
  /** Puts a page of older turns into the state, and says whether there are more. */
  loadOlderTurns(options?: WaitOptions): Promise<Result<boolean>>;
  /** Changes the chat's own settings. `OrchestrationUnavailable` on a host from before AHP 1.1.0. */
  configure(config: Record<string, unknown>, options?: ConfigureOptions): Promise<Result<void>>;
  /** Only VS Code's host can. The title shows in the session's `chats`. */
  rename(title: string, options?: WaitOptions): Promise<Result<void>>;
  /** Removes it from the host, and releases it. */
  delete(options?: WaitOptions): Promise<Result<void>>;
  /** Lets go of the chat, as disposing does. Its open turn handles give `Cancelled`, while the turns run on. */
  release(): void;
}
