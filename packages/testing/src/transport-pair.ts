import type { Frame, ITransport, TransportReceiver } from "@ahp/abstractions";
import { unavailable } from "./unavailable.js";

/** One end of an in-memory link. */
export interface MemoryTransport extends ITransport {
  /** Breaks the link: frames in flight are lost, and both ends close with `error`. */
  abort(error?: Error): void;
}

/** What is on its way to one end: frames, and then perhaps the end of the link. */
class Inbox {
  #receiver: TransportReceiver | undefined;
  #frames: Frame[] = [];
  #next = 0;
  #ending: { readonly error?: Error } | undefined;
  #scheduled = false;
  /** Whether this end's owner knows that the link is over. */
  closed = false;

  start(receiver: TransportReceiver): void {
    if (this.#receiver) throw new Error("A transport can be started only once.");
    this.#receiver = receiver;
    this.#schedule();
  }

  push(frame: Frame): void {
    if (this.#ending) return;
    this.#frames.push(frame);
    this.#schedule();
  }

  end(error?: Error): void {
    if (this.#ending) return;
    this.#ending = { error };
    this.#schedule();
  }

  discard(): void {
    this.#frames = [];
    this.#next = 0;
  }

  #schedule(): void {
    const receiver = this.#receiver;
    if (this.#scheduled || !receiver) return;
    this.#scheduled = true;
    queueMicrotask(() => this.#deliver(receiver));
  }

  #deliver(receiver: TransportReceiver): void {
    try {
      for (let frame = this.#take(); frame !== undefined; frame = this.#take()) receiver.frame(frame);
    } catch (error) {
      // The receiver's fault surfaces, but must not strand the frames behind it.
      queueMicrotask(() => this.#deliver(receiver));
      throw error;
    }
    this.discard();
    // Staying scheduled for good after the end is what makes `closed` fire only once.
    this.#scheduled = this.#ending !== undefined;
    if (!this.#ending) return;
    this.closed = true;
    receiver.closed(this.#ending.error);
  }

  #take(): Frame | undefined {
    return this.#next < this.#frames.length ? this.#frames[this.#next++] : undefined;
  }
}

function createEnd(own: Inbox, peer: Inbox): MemoryTransport {
  return {
    start: (receiver) => own.start(receiver),
    send(data) {
      if (own.closed) throw unavailable("The transport is closed.");
      peer.push(typeof data === "string" ? data : new Uint8Array(data));
    },
    async close() {
      own.closed = true;
      own.discard();
      own.end();
      peer.end();
    },
    abort(error = unavailable("The connection was lost.")) {
      for (const inbox of [own, peer]) {
        inbox.discard();
        inbox.end(error);
      }
    },
  };
}

/** Two linked transports. Frames sent in one tick arrive together, in order, in a later microtask. */
export function createTransportPair(): [MemoryTransport, MemoryTransport] {
  const first = new Inbox();
  const second = new Inbox();
  return [createEnd(first, second), createEnd(second, first)];
}
