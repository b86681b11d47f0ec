import { AhpError, type Problem } from "@ahp/abstractions";
import { createContext, type HostContext } from "./context.js";
import { onAbort } from "./deadline.js";
import type { StreamOptions, TelemetryOptions } from "./options.js";
import { sizeOf } from "./plain-data.js";
import { cancelled, invalidAmount, readerTooSlow } from "./problems.js";
import { telemetryOf } from "./telemetry.js";
import type { EventStream } from "./types.js";

/** The writing end of an `EventStream`. */
export interface EventSink<T> {
  /** An `exempt` item, such as part of a replay, counts only by its bytes. */
  push(item: T, exempt?: boolean): void;
  /** The reader gets what is buffered, and then finishes, or throws if there is a problem. */
  end(problem?: Problem): void;
}

interface Entry<T> {
  readonly item: T;
  readonly exempt?: boolean;
  readonly bytes: number;
  next?: Entry<T>;
}

/** A bounded queue that fails its reader rather than leave a gap. */
export class EventQueue<T> implements EventStream<T>, EventSink<T> {
  readonly #context: HostContext;
  readonly #name: string;
  #capacity: number;
  #capacityBytes: number;
  readonly #readers: ((result: Promise<IteratorResult<T>>) => void)[] = [];
  readonly #cleanups: (() => void)[] = [];
  #head?: Entry<T>;
  #tail?: Entry<T>;
  #counted = 0;
  #bytes = 0;
  /** Events may share an object, such as a state, which takes its memory only once. */
  #measured?: WeakSet<object>;
  #problem?: Problem;
  ended = false;

  /** `name` is the stream's `ahp.stream` attribute. */
  constructor(context: HostContext, name: string, options?: StreamOptions) {
    this.#context = context;
    this.#name = name;
    this.#capacity = context.limits.eventCapacity;
    this.#capacityBytes = context.limits.eventCapacityBytes;
    this.configure(options);
  }

  configure({ capacity = this.#capacity, capacityBytes = this.#capacityBytes, signal }: StreamOptions = {}): this {
    this.#capacity = capacity;
    this.#capacityBytes = capacityBytes;
    const refusal = signal?.aborted
      ? cancelled()
      : (invalidAmount("capacity", capacity) ?? invalidAmount("capacityBytes", capacityBytes));
    if (refusal) this.#abandon(refusal);
    else if (signal) this.onEnd(onAbort(signal, () => this.#abandon(cancelled())));
    return this;
  }

  /** Runs `cleanup` when nothing more can be pushed: at once if that is so already. */
  onEnd(cleanup: () => void): this {
    if (this.ended) cleanup();
    else this.#cleanups.push(cleanup);
    return this;
  }

  push(item: T, exempt?: boolean): void {
    if (this.ended) return;
    // An item with nothing before it always fits, and a reader that keeps up never pays for measuring.
    this.#measured = this.#head && (this.#measured ?? new WeakSet());
    const entry = { item, exempt, bytes: this.#measured ? sizeOf(item, this.#measured) : 0 };
    if (this.#head && this.#tail) this.#tail.next = entry;
    else this.#head = entry;
    this.#tail = entry;
    this.#bytes += entry.bytes;
    if (!exempt) this.#counted++;
    this.#readers.shift()?.(this.next());
    const tooMany = this.#counted > this.#capacity;
    if (!tooMany && this.#bytes <= this.#capacityBytes) return;
    let dropped = 0;
    for (let lost: Entry<T> | undefined = this.#head; lost; lost = lost.next) dropped++;
    telemetryOf(this.#context).instruments.dropped.add(dropped, { "ahp.stream": this.#name });
    this.#abandon(tooMany ? readerTooSlow(this.#capacity, "events") : readerTooSlow(this.#capacityBytes, "bytes"));
  }

  end(problem?: Problem): void {
    if (this.ended) return;
    this.ended = true;
    this.#problem = problem;
    for (const cleanup of this.#cleanups.splice(0)) cleanup();
    for (const reader of this.#readers.splice(0)) reader(this.next());
  }

  // The reader's two members are bound, so that they work through a proxy such as Vue's.
  readonly next = (): Promise<IteratorResult<T>> => {
    const entry = this.#head;
    if (entry) {
      this.#head = entry.next;
      if (!entry.next) this.#tail = undefined;
      if (!entry.exempt) this.#counted--;
      this.#bytes -= entry.bytes;
      return Promise.resolve({ done: false, value: entry.item });
    }
    if (!this.ended) return new Promise((resolve) => this.#readers.push(resolve));
    const problem = this.#problem;
    this.#problem = undefined;
    return problem ? Promise.reject(new AhpError(problem)) : Promise.resolve({ done: true, value: undefined });
  };

  readonly return = (): Promise<IteratorResult<T>> => {
    this.#abandon();
    this.#problem = undefined;
    return this.next();
  };

  [Symbol.asyncIterator](): this {
    return this;
  }

  [Symbol.dispose](): void {
    void this.return();
  }

  #abandon(problem?: Problem): void {
    this.#head = this.#tail = undefined;
    this.end(problem);
  }
}

/**
 * Wraps a callback source in a bounded iterator like the client's own. `listen` returns the function that stops it;
 * `name` is the `ahp.stream` attribute under which drops are counted.
 */
export function eventStream<T>(
  listen: (sink: EventSink<T>) => () => void,
  options: StreamOptions & TelemetryOptions & { name?: string } = {},
): EventStream<T> {
  const queue = new EventQueue<T>(
    createContext({ meterProvider: options.meterProvider }),
    options.name ?? "event",
    options,
  );
  return queue.onEnd(listen(queue));
}
