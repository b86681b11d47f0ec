import type { Report } from "./context.js";
import { callbackThrew } from "./problems.js";

interface Entry<T> {
  /** Absent once it has been removed. */
  listener?: (value: T) => void;
  /** How many were added before it. */
  readonly order: number;
  previous?: Entry<T>;
  /** A removed entry keeps this, so that an `emit` which has reached it can go on. */
  next?: Entry<T>;
}

/** A list of listeners in which one that throws is reported and stops no other. It is linked, so nothing is copied. */
export class Emitter<T = void> {
  readonly #report: Report;
  #first?: Entry<T>;
  #last?: Entry<T>;
  #added = 0;

  constructor(report: Report) {
    this.#report = report;
  }

  get hasListeners(): boolean {
    return this.#first !== undefined;
  }

  readonly on = (listener: (value: T) => void): (() => void) => {
    const entry: Entry<T> = { listener, order: this.#added++, previous: this.#last, next: undefined };
    if (this.#last) this.#last.next = entry;
    else this.#first = entry;
    this.#last = entry;
    return () => {
      const { previous, next } = entry;
      if (!entry.listener) return;
      entry.listener = entry.previous = undefined;
      if (previous) previous.next = next;
      else this.#first = next;
      if (next) next.previous = previous;
      else this.#last = previous;
    };
  };

  /** A listener that is added meanwhile is not told. */
  emit(value: T): void {
    const added = this.#added;
    for (let entry = this.#first; entry && entry.order < added; entry = entry.next) {
      const { listener } = entry;
      try {
        listener?.(value);
      } catch (cause) {
        this.#report(callbackThrew("A listener", cause), cause);
      }
    }
  }
}
