import type { Report } from "./context.js";
import { callbackThrew } from "./problems.js";

interface Entry<T> {
  listener?: (value: T) => void;
}

/** A list of listeners in which one that throws is reported and stops no other. */
export class Emitter<T = void> {
  readonly #report: Report;
  readonly #entries = new Set<Entry<T>>();
  /** `emit` walks this copy, so that listeners can come and go meanwhile. It is made again after each change. */
  #copy?: readonly Entry<T>[];
  #size = 0;

  constructor(report: Report) {
    this.#report = report;
  }

  /** Read for each frame, so it is kept beside the set. */
  get size(): number {
    return this.#size;
  }

  readonly on = (listener: (value: T) => void): (() => void) => {
    const entry: Entry<T> = { listener };
    this.#entries.add(entry);
    this.#changed();
    return () => {
      entry.listener = undefined;
      this.#entries.delete(entry);
      this.#changed();
    };
  };

  emit(value: T): void {
    this.#copy ??= [...this.#entries];
    for (const { listener } of this.#copy) {
      try {
        listener?.(value);
      } catch (cause) {
        this.#report(callbackThrew("A listener", cause), cause);
      }
    }
  }

  #changed(): void {
    this.#copy = undefined;
    this.#size = this.#entries.size;
  }
}
