import { DEFAULT_LIMITS, type Limits } from "./limits.js";
import { sizeOf } from "./plain-data.js";

/** What is kept back until a reply arrives. It has the same limits as an iterator. */
export class Backlog<T> {
  readonly #limits: Limits;
  #items: T[] = [];
  #bytes = 0;
  #overflowed = false;

  constructor(limits: Limits) {
    this.#limits = limits;
  }

  /** Empty once the backlog has overflowed. */
  get items(): readonly T[] {
    return this.#items;
  }

  get overflowed(): boolean {
    return this.#overflowed;
  }

  /** Says whether it is kept. */
  add(item: T): boolean {
    // The defaults are a floor: an app that keeps its iterators short has not asked for recovery to fail.
    const { eventCapacity, eventCapacityBytes } = this.#limits;
    this.#bytes += sizeOf(item);
    this.#overflowed ||=
      this.#items.push(item) > Math.max(eventCapacity, DEFAULT_LIMITS.eventCapacity) ||
      this.#bytes > Math.max(eventCapacityBytes, DEFAULT_LIMITS.eventCapacityBytes);
    if (this.#overflowed) this.#items = [];
    return !this.#overflowed;
  }
}
