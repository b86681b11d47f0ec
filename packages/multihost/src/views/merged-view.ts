import type { Store } from "@ahp/abstractions";
import { type Member, NOTHING } from "../member.js";
import { Announcer, type AnnouncerSettings } from "./announcer.js";
import { type Row, SortedRows } from "./sorted-rows.js";

/** One host's share of a view. */
export interface Share<Source> {
  readonly list: readonly Source[];
  readonly stale: boolean;
}

export interface ViewSpec<Source, Item> {
  /** Returns a function that stops watching. */
  watch(member: Member, onChange: () => void): () => void;
  /** `list` must keep its identity until it changes, and so must each of its members. */
  read(member: Member): Share<Source>;
  row(member: Member, source: Source, stale: boolean, index: number): Row<Item>;
  /** Set if a row's place depends on its index. */
  readonly byIndex?: boolean;
}

interface Slot<Source, Item> {
  readonly member: Member;
  share: Share<Source>;
  stop?: () => void;
  /** What the list now holds of this host. */
  rows: Map<Source, Row<Item>>;
  rowsAreStale: boolean;
}

/** A list over all hosts. It watches none until it is first used, and then redoes only the rows that have changed. */
export class MergedView<Source, Item> {
  readonly #spec: ViewSpec<Source, Item>;
  readonly #members: ReadonlyMap<string, Member>;
  readonly #sorted = new SortedRows<Item>();
  readonly #slots = new Map<Member, Slot<Source, Item>>();
  readonly #changed = new Set<Slot<Source, Item>>();
  readonly announcer: Announcer;
  #started = false;

  constructor(spec: ViewSpec<Source, Item>, members: ReadonlyMap<string, Member>, settings: AnnouncerSettings) {
    this.#spec = spec;
    this.#members = members;
    this.announcer = new Announcer(settings, () => this.#sorted.items.length);
  }

  readonly store: Store<readonly Item[]> = {
    getSnapshot: () => {
      this.#start();
      if (this.#changed.size) this.#applyChanges();
      return this.#sorted.items;
    },
    subscribe: (onChange) => {
      this.#start();
      return this.announcer.listen(onChange);
    },
  };

  add(member: Member): void {
    if (!this.#started) return;
    const slot: Slot<Source, Item> = {
      member,
      share: { list: NOTHING, stale: false },
      rows: new Map(),
      rowsAreStale: false,
    };
    const reread = () => this.#update(slot, this.#spec.read(member));
    this.#slots.set(member, slot);
    slot.stop = this.#spec.watch(member, reread);
    reread();
  }

  remove(member: Member): void {
    const slot = this.#slots.get(member);
    if (!slot) return;
    this.#slots.delete(member);
    slot.stop?.();
    this.#update(slot, { list: NOTHING, stale: false });
    // Hosts that come and go between two reads must not pile up.
    if (!slot.rows.size) this.#changed.delete(slot);
  }

  #start(): void {
    if (this.#started) return;
    this.#started = true;
    for (const member of this.#members.values()) this.add(member);
  }

  #update(slot: Slot<Source, Item>, share: Share<Source>): void {
    const { list, stale } = slot.share;
    if ((list === share.list && stale === share.stale) || (!list.length && !share.list.length)) return;
    slot.share = share;
    this.#changed.add(slot);
    this.announcer.announce();
  }

  #applyChanges(): void {
    const removed: Row<Item>[] = [];
    const added: Row<Item>[] = [];
    for (const slot of this.#changed) {
      const { member, share, rows: before } = slot;
      const reusable = slot.rowsAreStale === share.stale && !this.#spec.byIndex;
      slot.rows = new Map();
      slot.rowsAreStale = share.stale;
      share.list.forEach((source, index) => {
        if (slot.rows.has(source)) return;
        const kept = reusable ? before.get(source) : undefined;
        const row = kept ?? this.#spec.row(member, source, share.stale, index);
        if (kept) before.delete(source);
        else added.push(row);
        slot.rows.set(source, row);
      });
      for (const row of before.values()) removed.push(row);
    }
    this.#changed.clear();
    this.#sorted.change(removed, added);
  }
}
