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
  /**
   * Part of a frame has arrived, or has been taken by the other side. A transport that can see this should say so, as
   * often as it likes: a slow transfer is then not mistaken for a silent host.
   */
  progress?(): void;
  /** Names a secret that the transport gave the host, such as its token, so that the client hides it in the host's text. */
  conceal?(secret: string): void;
}

/** The limits that a client and its transport both keep. A timeout of `0` or `Infinity` never fires. */
export interface TransportLimits {
  readonly maxFrameBytes?: number;
  readonly openTimeoutMs?: number;
  readonly closeTimeoutMs?: number;
}

/** An ordered, reliable, two-way carrier of whole frames. */
export interface ITransport {
  /** Nothing is delivered, and nothing lost, before this call. `closed` is called exactly once. */
  start(receiver: TransportReceiver): void;
  /** Keeps call order. A returned promise resolves when the frame has left the send buffer. */
  send(data: Frame): void | Promise<void>;
  close(): Promise<void>;
  /** The limits that were set on this transport. A client takes them for its own defaults. */
  readonly limits?: TransportLimits;
}

/** Opens a new transport for each connection attempt. */
export interface TransportFactory {
  /** `limits` are the client's, which the transport should keep wherever it was given none of its own. */
  (signal: AbortSignal, limits?: TransportLimits): Promise<ITransport>;
  /** The limits that were set on this factory. A client takes them for its own defaults. */
  readonly limits?: TransportLimits;
}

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
