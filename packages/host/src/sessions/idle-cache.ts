import type { Runtime } from "../support/runtime.js";

/** Counts what stays in memory only to save reading it again, and names the least recently used once it is too much. */
export class IdleCache<T> {
  readonly #runtime: Runtime;
  readonly #sizes = new Map<T, number>();
  #total = 0;

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
  }

  /** Sets an item's idle size, and makes it the most recently used. */
  set(item: T, size: number): void {
    const growth = size - (this.#sizes.get(item) ?? 0);
    this.#sizes.delete(item);
    if (size > 0) this.#sizes.set(item, size);
    this.#total += growth;
    if (growth !== 0) this.#runtime.metrics.idleBytes.add(growth);
  }

  /** Removes and returns the items that no longer fit. */
  takeExcess(limit = this.#runtime.limits.maxIdleBytes): T[] {
    const excess: T[] = [];
    for (const item of this.#sizes.keys()) {
      if (this.#total <= limit) break;
      this.set(item, 0);
      excess.push(item);
    }
    return excess;
  }
}
