import type { Clock } from "@ahp/abstractions";

/** The quiet time after listeners are told is a millisecond for this many rows, so a small view has none. */
const ROWS_PER_QUIET_MS = 2_000;

export interface AnnouncerSettings {
  readonly clock: Clock;
  readonly onListenerError: (cause: unknown) => void;
}

/**
 * Tells a view's listeners of changes. Each read after a change copies the view, so thousands of hosts that arrive one
 * by one would cost the square of their number. A quiet time that grows with the view keeps the cost in proportion.
 */
export class Announcer {
  readonly #settings: AnnouncerSettings;
  readonly #rowCount: () => number;
  readonly #listeners = new Set<() => void>();
  #due = false;
  #lastAt = -Infinity;
  #cancelTimer?: () => void;

  constructor(settings: AnnouncerSettings, rowCount: () => number) {
    this.#settings = settings;
    this.#rowCount = rowCount;
  }

  listen(onChange: () => void): () => void {
    const listener = () => onChange();
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  announce(): void {
    if (this.#due || !this.#listeners.size) return;
    this.#due = true;
    const { clock } = this.#settings;
    const sinceMs = Math.abs(clock.now() - this.#lastAt);
    const waitMs = Math.floor(this.#rowCount() / ROWS_PER_QUIET_MS) - sinceMs;
    if (waitMs > 0) this.#cancelTimer = clock.setTimer(waitMs, () => this.#tell());
    else queueMicrotask(() => this.#tell());
  }

  /** Ends any quiet time, so that no timer is left. */
  flush(): void {
    if (!this.#cancelTimer) return;
    this.#cancelTimer();
    this.#cancelTimer = undefined;
    queueMicrotask(() => this.#tell());
  }

  #tell(): void {
    this.#due = false;
    this.#cancelTimer = undefined;
    for (const listener of [...this.#listeners]) {
      try {
        if (this.#listeners.has(listener)) listener();
      } catch (cause) {
        this.#settings.onListenerError(cause);
      }
    }
    this.#lastAt = this.#settings.clock.now();
  }
}
