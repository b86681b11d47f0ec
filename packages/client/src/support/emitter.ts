import { callbackThrew } from "./problems.js";
import type { Report } from "./runtime.js";

/** A list of listeners in which one that throws is reported and stops no other. */
export class Emitter<T = void> {
  readonly #report: Report;
  /** Replaced rather than edited, so that listeners can come and go during `emit`. */
  #entries: readonly { listener?: (value: T) => void }[] = [];
  size = 0;

  constructor(report: Report) {
    this.#report = report;
  }

  readonly on = (listener: (value: T) => void): (() => void) => {
    const entry: { listener?: (value: T) => void } = { listener };
    this.#entries = [...this.#entries, entry];
    this.size = this.#entries.length;
    return () => {
      entry.listener = undefined;
      this.#entries = this.#entries.filter((other) => other !== entry);
      this.size = this.#entries.length;
    };
  };

  emit(value: T): void {
    for (const { listener } of this.#entries) {
      try {
        listener?.(value);
      } catch (cause) {
        this.#report(callbackThrew("A listener", cause), cause);
      }
    }
  }
}
