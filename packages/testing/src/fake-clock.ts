import type { Clock } from "@ahp/abstractions";

interface Timer {
  readonly dueMs: number;
  readonly callback: () => void;
}

const DEFAULT_START_MS = 1_767_225_600_000;
const MAX_TIMERS_PER_INSTANT = 100_000;

// Read once, so that a test runner's fake timers can't stall `settle`.
const { setImmediate: immediate } = globalThis as { setImmediate?: (callback: () => void) => void };

/** A task runs only once the microtask queue is empty, however long the promise chains are. */
function nextTask(): Promise<void> {
  return new Promise((resolve) => {
    if (immediate) return immediate(resolve);
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(undefined);
  });
}

/**
 * A clock that moves only when told to. Give the same one to the host and the client. If timers keep setting others
 * with no delay, `advance` rejects rather than run for ever.
 *
 * @example
 * const clock = new FakeClock();
 * await using testHost = new TestHost({ clock });
 * await using host = connect({ transport: testHost.transport, clock });
 * await host.ready();
 * testHost.dropConnections();
 * await clock.advance(1_000); // The client has reconnected, and no real time has passed.
 */
export class FakeClock implements Clock {
  /** Ordered by due time, then by creation. */
  readonly #timers: Timer[] = [];
  #elapsedMs = 0;
  #startMs: number;

  /** Starts at `startMs`, by default 2026-01-01T00:00:00Z. */
  constructor(startMs = DEFAULT_START_MS) {
    this.#startMs = startMs;
  }

  /** Vue leaves an object that has a tag of its own alone. Its proxy would hide the private fields. */
  get [Symbol.toStringTag](): string {
    return "FakeClock";
  }

  /** How many timers have neither fired nor been cancelled. */
  get pendingTimers(): number {
    return this.#timers.length;
  }

  now(): number {
    return this.#startMs + this.#elapsedMs;
  }

  setTimer(delayMs: number, callback: () => void): () => void {
    const timer = { dueMs: this.#elapsedMs + Math.max(delayMs || 0, 0), callback };
    let index = this.#timers.length;
    while ((this.#timers[index - 1]?.dueMs ?? 0) > timer.dueMs) index--;
    this.#timers.splice(index, 0, timer);
    return () => {
      const position = this.#timers.lastIndexOf(timer);
      if (position >= 0) this.#timers.splice(position, 1);
    };
  }

  /** Fires the timers due within `ms` in order. Promise chains settle before, between and after them. */
  async advance(ms: number): Promise<void> {
    if (!Number.isFinite(ms) || ms < 0) {
      throw new RangeError(`A clock advances by a finite time of 0 ms or more, not ${ms}.`);
    }
    const targetMs = this.#elapsedMs + ms;
    let firedThisInstant = 0;
    await nextTask();
    for (let timer = this.#timers[0]; timer && timer.dueMs <= targetMs; timer = this.#timers[0]) {
      firedThisInstant = timer.dueMs > this.#elapsedMs ? 1 : firedThisInstant + 1;
      if (firedThisInstant > MAX_TIMERS_PER_INSTANT) {
        throw new Error("Timers keep setting new ones with no delay, so time can't advance.");
      }
      this.#timers.shift();
      this.#elapsedMs = Math.max(this.#elapsedMs, timer.dueMs);
      timer.callback();
      await nextTask();
    }
    this.#elapsedMs = Math.max(this.#elapsedMs, targetMs);
  }

  /** Lets promise chains settle and timers with no delay fire. No time passes. */
  settle(): Promise<void> {
    return this.advance(0);
  }

  /** Moves `now()` either way while timers keep their remaining delay, as after a laptop's sleep. */
  jump(ms: number): void {
    if (!Number.isFinite(ms)) throw new RangeError(`A clock jumps by a finite time, not ${ms}.`);
    this.#startMs += ms;
  }
}
