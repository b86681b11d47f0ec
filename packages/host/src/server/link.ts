import {
  AhpError,
  ErrorCode,
  type Frame,
  type ITransport,
  type JsonRpcError,
  type Problem,
  problem,
  type RequestId,
} from "@ahp/abstractions";
import type { Runtime } from "../support/runtime.js";
import { Outbox } from "./outbox.js";

export type DropReason =
  | "handshake_timeout"
  | "frame_too_large"
  | "too_many_connections"
  | "too_many_requests"
  | "slow_reader"
  | "access_revoked";

/** What the WebSocket listener's transports can do besides. */
export interface ListenerTransport extends ITransport {
  /** Closes, and tells the peer why. */
  drop?(reason: DropReason): void;
  /** Stops or restarts reading, so that a peer which sends quickly is slowed rather than dropped. */
  setPaused?(paused: boolean): void;
}

interface LinkEvents {
  /** Gives the task that handles a frame in its turn, or nothing if the frame has been dealt with. */
  frame(data: Frame): (() => Promise<void>) | undefined;
  /** No more can be sent. Frames that came before may still be waiting for their turn. */
  closed(): void;
}

/** A UTF-16 unit takes one to three bytes, so most frames need no counting. */
function isLargerThan(frame: Frame, limit: number): boolean {
  if (frame.length > limit) return true;
  return typeof frame === "string" && frame.length * 3 > limit && new TextEncoder().encode(frame).length > limit;
}

/** One transport: its frames are handled in order, and what waits in either direction is bounded. */
export class Link {
  readonly principal: string;
  /** Its place in the order in which connections were accepted. */
  readonly ordinal: number;
  readonly outbox: Outbox;
  readonly #transport: ListenerTransport;
  readonly #runtime: Runtime;
  #events: LinkEvents | undefined;
  #queue: Promise<void> = Promise.resolve();
  #pending = 0;
  #pendingSize = 0;
  #closing: Promise<void> | undefined;
  #isOpen = true;
  #isHeeded = true;

  constructor(transport: ListenerTransport, principal: string, ordinal: number, runtime: Runtime) {
    this.principal = principal;
    this.ordinal = ordinal;
    this.#transport = transport;
    this.#runtime = runtime;
    const { maxUnsentBytes } = runtime.limits;
    this.outbox = new Outbox(transport, runtime, {
      overflowed: () => this.drop("slow_reader", `fell more than ${maxUnsentBytes} bytes behind (maxUnsentBytes)`),
      failed: () => void this.close(),
    });
  }

  get isOpen(): boolean {
    return this.#isOpen;
  }

  /** Resolves once the frames that have arrived so far have been handled. */
  get drained(): Promise<void> {
    return this.#queue;
  }

  start(events: LinkEvents): void {
    this.#events = events;
    this.#transport.start({
      frame: (data) => this.#receive(data),
      closed: (error) => {
        const isOverLimit = AhpError.is(error) && error.code === "LimitExceeded";
        if (isOverLimit) this.#dropLargeFrame();
        else void this.close();
      },
    });
  }

  send(frame: string): void {
    if (this.#isOpen) this.outbox.send(frame);
  }

  sendError(id: RequestId | null, error: JsonRpcError): void {
    this.send(JSON.stringify({ jsonrpc: "2.0", id, error }));
  }

  /** Handles no more frames, not even those that are waiting. */
  ignore(): void {
    this.#isHeeded = false;
  }

  /** Disconnects a peer that has passed a limit, and says why to it and to the operator. */
  drop(reason: DropReason, what: string): void {
    if (!this.#isOpen) return;
    const code = reason === "access_revoked" ? "PolicyRejected" : "LimitExceeded";
    const found: Problem = problem(code, `A connection of "${this.principal}" was dropped: it ${what}.`);
    if (reason !== "slow_reader") {
      this.sendError(null, {
        code: ErrorCode.InvalidRequest,
        message: `The host is closing this connection: it ${what}.`,
      });
    }
    this.ignore();
    void this.close(reason);
    this.#runtime.metrics.dropped.add(1, { reason });
    this.#runtime.report(found);
  }

  /** Never rejects. */
  close(reason?: DropReason): Promise<void> {
    if (!this.#isOpen) return this.#closing ?? Promise.resolve();
    this.#isOpen = false;
    this.outbox.close();
    this.#events?.closed();
    const close = async () => {
      if (reason) this.#transport.drop?.(reason);
      await this.#transport.close();
    };
    this.#closing = close().catch(() => {});
    return this.#closing;
  }

  #dropLargeFrame(): void {
    this.drop(
      "frame_too_large",
      `sent a frame of more than ${this.#runtime.limits.maxFrameBytes} bytes (maxFrameBytes)`,
    );
  }

  #receive(data: Frame): void {
    if (!this.#isOpen || !this.#isHeeded) return;
    const { maxFrameBytes, maxPendingRequests } = this.#runtime.limits;
    if (isLargerThan(data, maxFrameBytes)) {
      this.#dropLargeFrame();
      return;
    }
    const size = data.length;
    if (this.#pending >= maxPendingRequests || this.#pendingSize + size > 4 * maxFrameBytes) {
      const most = `${maxPendingRequests} messages (maxPendingRequests), or ${4 * maxFrameBytes} bytes,`;
      this.drop("too_many_requests", `had more than ${most} waiting`);
      return;
    }
    const task = this.#events?.frame(data);
    if (!task) return;
    this.#pending++;
    this.#pendingSize += size;
    if (this.#pending >= maxPendingRequests / 2 || this.#pendingSize > maxFrameBytes) this.#transport.setPaused?.(true);
    this.#queue = this.#queue.then(async () => {
      if (this.#isHeeded) await this.#runtime.guard("Handling a message", task);
      this.#pending--;
      this.#pendingSize -= size;
      if (this.#pending === 0) this.#transport.setPaused?.(false);
    });
  }
}
