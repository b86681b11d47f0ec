import type { ITransport } from "@ahp/abstractions";
import type { Runtime } from "../support/runtime.js";

const BEHIND_BYTES = 1024 * 1024;
/** How long an agent waits for a reader that takes nothing, before it goes on without. */
const STALL_MS = 250;

interface OutboxEvents {
  overflowed(): void;
  failed(): void;
}

/** Counts what a transport has been given and has not yet sent. */
export class Outbox {
  readonly #transport: ITransport;
  readonly #runtime: Runtime;
  readonly #events: OutboxEvents;
  #unsent = 0;
  #taken = 0;
  /** The largest frame since the outbox was last empty. It isn't counted, so that a long chat's snapshot can pass. */
  #largest = 0;
  /** A transport may give one promise for several frames, which then need only one callback. */
  #batch: { readonly sent: Promise<void>; size: number } | undefined;
  #stalled = false;
  #isClosed = false;
  /** A connection's requests are handled one at a time, so at most one waits. */
  #onRoom: (() => void) | undefined;
  #wait: { readonly over: Promise<void>; end(): void } | undefined;

  constructor(transport: ITransport, runtime: Runtime, events: OutboxEvents) {
    this.#transport = transport;
    this.#runtime = runtime;
    this.#events = events;
  }

  send(frame: string): void {
    const size = frame.length;
    this.#largest = Math.max(this.#largest, size);
    if (this.#unsent + size - this.#largest > this.#runtime.limits.maxUnsentBytes) {
      this.#events.overflowed();
      return;
    }
    try {
      const sent = this.#transport.send(frame);
      if (sent) this.#track(sent, size);
      else if (this.#unsent === 0) this.#largest = 0;
    } catch {
      this.#events.failed();
    }
  }

  appetite(): "ready" | "stalled" | Promise<void> {
    if (!this.#isBehind()) return "ready";
    if (this.#stalled) return "stalled";
    if (this.#wait) return this.#wait.over;
    let resolve = (): void => {};
    const over = new Promise<void>((settle) => {
      resolve = settle;
    });
    const before = this.#taken;
    const cancel = this.#runtime.clock.setTimer(STALL_MS, () => {
      this.#stalled = this.#taken === before;
      this.#release();
    });
    this.#wait = {
      over,
      end() {
        cancel();
        resolve();
      },
    };
    return over;
  }

  /** A promise to wait on before answering a request, so that asking for several large things at once is no fault. */
  room(): Promise<void> | undefined {
    if (this.#isClosed || this.#unsent <= this.#runtime.limits.maxUnsentBytes / 2) return undefined;
    return new Promise((resolve) => {
      this.#onRoom = resolve;
    });
  }

  close(): void {
    this.#isClosed = true;
    this.#release();
    this.#onRoom?.();
  }

  #release(): void {
    this.#wait?.end();
    this.#wait = undefined;
  }

  #isBehind(): boolean {
    return this.#unsent > Math.min(BEHIND_BYTES, this.#runtime.limits.maxUnsentBytes / 4);
  }

  #track(sent: Promise<void>, size: number): void {
    this.#unsent += size;
    if (this.#batch?.sent === sent) {
      this.#batch.size += size;
      return;
    }
    const batch = { sent, size };
    this.#batch = batch;
    sent.then(() => {
      if (this.#batch === batch) this.#batch = undefined;
      this.#unsent -= batch.size;
      this.#taken += batch.size;
      this.#stalled = false;
      if (this.#unsent === 0) this.#largest = 0;
      if (this.#isBehind()) return;
      this.#release();
      this.#onRoom?.();
    }, this.#events.failed);
  }
}
