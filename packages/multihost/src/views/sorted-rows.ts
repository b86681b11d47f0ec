/** An item and its place: by `rank`, then host, then `tie`. */
export interface Row<T> {
  readonly item: T;
  readonly rank: number;
  readonly hostId: string;
  readonly tie: string | number;
}

/** Each splice moves the tail of the list, so past this many one pass over it is cheaper. */
const MOST_SPLICES = 16;

function compare<T>(one: Row<T>, other: Row<T>): number {
  if (one.rank !== other.rank) return one.rank < other.rank ? -1 : 1;
  if (one.hostId !== other.hostId) return one.hostId < other.hostId ? -1 : 1;
  return one.tie < other.tie ? -1 : one.tie > other.tie ? 1 : 0;
}

/** A list that is kept in order by its changes, and never sorted whole again. */
export class SortedRows<T> {
  #rows: Row<T>[] = [];
  #items: readonly T[] = [];

  /** A new array after each change. */
  get items(): readonly T[] {
    return this.#items;
  }

  change(removed: readonly Row<T>[], added: Row<T>[]): void {
    const count = removed.length + added.length;
    if (count > MOST_SPLICES) this.#merge(removed, added);
    else if (count > 0) this.#splice(removed, added);
  }

  #splice(removed: readonly Row<T>[], added: readonly Row<T>[]): void {
    const items = this.#items.slice();
    for (const row of removed) {
      const index = this.#indexOf(row);
      this.#rows.splice(index, 1);
      items.splice(index, 1);
    }
    for (const row of added) {
      const index = this.#placeFor(row);
      this.#rows.splice(index, 0, row);
      items.splice(index, 0, row.item);
    }
    this.#items = items;
  }

  #merge(removed: readonly Row<T>[], added: Row<T>[]): void {
    const gaps = Uint32Array.from(removed, (row) => this.#indexOf(row)).sort();
    const size = this.#rows.length - removed.length + added.length;
    const rows = new Array<Row<T>>(size);
    const items = new Array<T>(size);
    let [from, to, gap] = [0, 0, 0];
    const keepUpTo = (end: number): void => {
      for (; from < end; from++) {
        const row = this.#rows[from];
        if (gap < gaps.length && gaps[gap] === from) gap++;
        else if (row) put(row);
      }
    };
    const put = (row: Row<T>): void => {
      rows[to] = row;
      items[to++] = row.item;
    };
    for (const row of added.sort(compare)) {
      keepUpTo(this.#placeFor(row));
      put(row);
    }
    keepUpTo(this.#rows.length);
    this.#rows = rows;
    this.#items = items;
  }

  #indexOf(row: Row<T>): number {
    return this.#rows.indexOf(row, this.#placeFor(row));
  }

  /** The first index whose row does not come before `row`. */
  #placeFor(row: Row<T>): number {
    let low = 0;
    for (let high = this.#rows.length; low < high; ) {
      const middle = (low + high) >>> 1;
      const other = this.#rows[middle];
      if (other && compare(other, row) < 0) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}
