import { AhpError, type Problem } from "@ahp/abstractions";
import { onAbort } from "./deadline.js";
import { cancelled, invalidAmount, readerTooSlow } from "./problems.js";
import { EVENT_CAPACITY } from "./runtime.js";
import { Telemetry } from "./telemetry.js";
import type { EventStream, StreamOptions, TelemetryOptions } from "./types.js";

/** The writing end of an `EventStream`. */
export interface EventSink<T> {
  /** An `exempt` item, such as part of a replay, does not count against the capacity. */
  push(item: T, exempt?: boolean): void;
  /** The reader gets what is buffered, and then finishes, or throws if there is a problem. */
  end(problem?: Problem): void;
}

interface Link<T> {
  readonly item: T;
  readonly exempt?: boolean;
  next?: Link<T>;
}

interface QueueSettings {
  readonly eventCapacity: number;
  readonly telemetry: Telemetry;
}

/** A bounded queue that fails its reader rather than leave a gap. */
export class EventQueue<T> implements EventStream<T>, EventSink<T> {
  readonly #telemetry: Telemetry;
  readonly #name: string;
  #capacity: number;
  readonly #readers: ((result: Promise<IteratorResult<T>>) => void)[] = [];
  readonly #cleanups: (() => void)[] = [];
  #head?: Link<T>;
  #tail?: Link<T>;
  #counted = 0;
  #problem?: Problem;
  ended = false;

  /** `name` is the stream's `ahp.stream` attribute. */
  constructor(settings: QueueSettings, name: string, options?: StreamOptions) {
    this.#telemetry = settings.telemetry;
    this.#name = name;
    this.#capacity = settings.eventCapacity;
    this.configure(options);
  }

  configure({ capacity = this.#capacity, signal }: StreamOptions = {}): this {
    this.#capacity = capacity;
    const refusal = signal?.aborted ? cancelled() : invalidAmount("capacity", capacity);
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
    const link = { item, exempt };
    if (this.#head && this.#tail) this.#tail.next = link;
    else this.#head = link;
    this.#tail = link;
    if (!exempt) this.#counted++;
    this.#readers.shift()?.(this.next());
    if (this.#counted <= this.#capacity) return;
    let dropped = 0;
    for (let lost: Link<T> | undefined = this.#head; lost; lost = lost.next) dropped++;
    this.#telemetry.instruments.dropped.add(dropped, { "ahp.stream": this.#name });
    this.#abandon(readerTooSlow(this.#capacity));
  }

  end(problem?: Problem): void {
    if (this.ended) return;
    this.ended = true;
    this.#problem = problem;
    for (const cleanup of this.#cleanups.splice(0)) cleanup();
    for (const reader of this.#readers.splice(0)) reader(this.next());
  }

  next(): Promise<IteratorResult<T>> {
    const link = this.#head;
    if (link) {
      this.#head = link.next;
      if (!link.exempt) this.#counted--;
      return Promise.resolve({ done: false, value: link.item });
    }
    if (!this.ended) return new Promise((resolve) => this.#readers.push(resolve));
    const problem = this.#problem;
    this.#problem = undefined;
    return problem ? Promise.reject(new AhpError(problem)) : Promise.resolve({ done: true, value: undefined });
  }

  return(): Promise<IteratorResult<T>> {
    this.#abandon();
    this.#problem = undefined;
    return this.next();
  }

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
  const settings = { eventCapacity: EVENT_CAPACITY, telemetry: new Telemetry(options) };
  const queue = new EventQueue<T>(settings, options.name ?? "event", options);
  return queue.onEnd(listen(queue));
}
