import type {
  AgentSelection,
  MessageAttachment,
  ModelSelection,
  Result,
  ToolCallState,
  UsageInfo,
} from "@ahp/abstractions";
import type { InputHandlers, PendingInput } from "../inputs/types.js";

export interface MessageOptions {
  /** A model's id, or that with its settings. Default: the agent's choice. */
  model?: string | ModelSelection;
  /** A custom agent to answer the message. */
  agent?: AgentSelection;
  attachments?: MessageAttachment[];
}

export interface TurnOptions extends InputHandlers {
  /** Aborting cancels the turn. */
  signal?: AbortSignal;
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
