import type { ChannelKind } from "./generated/index.js";
import type { JsonRpcMessage, JsonRpcRequest, RequestId } from "./json-rpc.js";
import type { Problem } from "./problem.js";
import type { Result } from "./result.js";

/** One whole message. Bytes are UTF-8 unless a serializer says otherwise. */
export type Frame = string | Uint8Array;

export interface TransportReceiver {
  frame(data: Frame): void;
  /** An `AhpError` keeps its problem; any other error counts as a lost connection. */
  closed(error?: Error): void;
}

/** An ordered, reliable, two-way carrier of whole frames. */
export interface ITransport {
  /** Nothing is delivered, and nothing lost, before this call. `closed` is called exactly once. */
  start(receiver: TransportReceiver): void;
  /** Keeps call order. A returned promise resolves when the frame has left the send buffer. */
  send(data: Frame): void | Promise<void>;
  close(): Promise<void>;
}

/** Opens a new transport for each connection attempt. */
export type TransportFactory = (signal: AbortSignal) => Promise<ITransport>;

export interface Serializer {
  encode(message: JsonRpcMessage, context: WireContext): Result<Frame>;
  /**
   * A refusal carries the frame's `id` and `channel` where known, so that only that call or channel suffers.
   * The two peers' ids overlap, so `request` is set when the id is that of a request from the host.
   */
  decode(
    frame: Frame,
    context: WireContext,
  ): Result<JsonRpcMessage> & { id?: RequestId; channel?: string; request?: boolean };
}

/** What a serializer cannot tell from one frame. */
export interface WireContext {
  /**
   * The request that a response answers, since a response names no method: ours during `decode`,
   * the host's during `encode`.
   */
  requestFor(id: RequestId): JsonRpcRequest | undefined;
  /** The kind under which a channel is held, since a snapshot names none. */
  kindOf(channel: string): ChannelKind | undefined;
  /** For a fault that is let through. */
  report(problem: Problem): void;
}

/** All time goes through this: timeouts, keep-alive, backoff, timestamps. */
export interface Clock {
  /** Unix milliseconds. */
  now(): number;
  /** Returns a function that cancels the timer. */
  setTimer(delayMs: number, callback: () => void): () => void;
}

/** Both members work detached, as React's `useSyncExternalStore` needs. */
export interface Store<T> {
  /** The same object until something changes. */
  readonly getSnapshot: () => T;
  /** Returns a function that unsubscribes. */
  readonly subscribe: (onChange: () => void) => () => void;
}
