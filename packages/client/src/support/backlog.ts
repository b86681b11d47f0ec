import { DEFAULT_LIMITS, type Limits } from "./limits.js";
import { sizeOf } from "./plain-data.js";

export const backlogBytes = ({ eventCapacityBytes }: Limits): number =>
  Math.max(eventCapacityBytes, DEFAULT_LIMITS.eventCapacityBytes);

/**
 * What is kept back until a reply arrives. It has an iterator's limits, but never less than their defaults: an app that
 * keeps its iterators short has not asked for recovery to fail.
 */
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
    const count = Math.max(this.#limits.eventCapacity, DEFAULT_LIMITS.eventCapacity);
    if (!this.#overflowed) this.#bytes += sizeOf(item);
    this.#overflowed ||= this.#items.push(item) > count || this.#bytes > backlogBytes(this.#limits);
    if (this.#overflowed) this.#items = [];
    return !this.#overflowed;
  }
}
