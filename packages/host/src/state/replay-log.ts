import type { ActionEnvelope } from "@ahp/abstractions";
import type { HostLimits } from "../limits.js";

/** An action that has its number, and who may see it. */
export interface Entry {
  readonly envelope: ActionEnvelope;
  /** The one client that may see it. */
  readonly onlyFor?: string;
  /** Whether it is only for clients from before 1.1.0. */
  readonly olderOnly?: boolean;
}

/** The newest actions of all channels, up to a count and a size. */
export class ReplayLog {
  readonly #limits: HostLimits;
  #kept: ({ readonly entry: Entry; readonly size: number } | undefined)[] = [];
  #first = 0;
  #size = 0;
  /** Every action with a higher number is still here. */
  #floor: number;

  constructor(limits: HostLimits, floor: number) {
    this.#limits = limits;
    this.#floor = floor;
  }

  add(entry: Entry, size: number): void {
    const { maxReplayActions, maxReplayBytes } = this.#limits;
    this.#kept.push({ entry, size });
    this.#size += size;
    while (this.#size > maxReplayBytes || this.#kept.length - this.#first > maxReplayActions) {
      const oldest = this.#kept[this.#first];
      this.#kept[this.#first++] = undefined;
      this.#size -= oldest?.size ?? 0;
      this.#floor = oldest?.entry.envelope.serverSeq ?? this.#floor;
    }
    if (this.#first > this.#kept.length / 2) {
      this.#kept = this.#kept.slice(this.#first);
      this.#first = 0;
    }
  }

  /** All that came after `serverSeq`, or `undefined` if some of it is no longer kept. */
  after(serverSeq: number): Entry[] | undefined {
    if (serverSeq < this.#floor) return undefined;
    return this.#kept.flatMap((kept) => (kept && kept.entry.envelope.serverSeq > serverSeq ? [kept.entry] : []));
  }
}
