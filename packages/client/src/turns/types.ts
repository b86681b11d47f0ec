import type {
  AgentSelection,
  MessageAttachment,
  ModelSelection,
  Result,
  ToolCallState,
  UsageInfo,
} from "@ahp/abstractions";
import type { InputHandlers, PendingInput } from "../inputs/types.js";
import type { StreamOptions } from "../support/options.js";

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

export interface TurnsOptions extends InputHandlers, StreamOptions {
  /** Aborting makes the iterator throw `Cancelled`, and releases the handles that it gave. Their turns run on. */
  signal?: AbortSignal;
}

export type TurnUpdate =
  | {
      readonly type: "text" | "reasoning";
      readonly text: string;
      /** The response part that the text belongs to. */
      readonly partId: string;
    }
  | { readonly type: "toolCall"; readonly toolCall: ToolCallState };

/** Each stream starts at the turn's beginning, goes on through pauses, and throws `AhpError` if the turn fails. */
export interface TurnHandle extends Disposable {
  /** The host's id for the turn, once it has started. A host that restarts may change it. */
  readonly id: string | undefined;
  /** The reply, in pieces. A paragraph break keeps the text on either side of a tool call from running together. */
  text(): AsyncIterable<string>;
  /** The model's thinking, in pieces. */
  reasoning(): AsyncIterable<string>;
  /** A tool call each time it changes. A reader that is behind skips to the latest change within each status. */
  toolCalls(): AsyncIterable<ToolCallState>;
  /** Text, reasoning and tool calls in one stream, in order. Text is each part's own, with no break added. */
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
  /** The tokens of the whole turn. */
  readonly usage?: UsageInfo;
  /** What a `paused` turn and its subagents wait for. Otherwise empty. */
  readonly pending: readonly PendingInput[];
}
