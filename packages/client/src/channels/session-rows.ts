import type { SessionSummary } from "@ahp/abstractions";

interface Row {
  readonly summary: SessionSummary;
  readonly modifiedAt: number;
  /** When the session was first seen, which orders those that changed at the same time. */
  readonly arrival: number;
}

const byLatestChange = (one: Row, other: Row): number =>
  other.modifiedAt - one.modifiedAt || one.arrival - other.arrival;

/** Sessions' summaries, latest change first. They are sorted at the first read, and kept in order from then on. */
export class SessionRows {
  readonly #byUri = new Map<string, Row>();
  #arrivals = 0;
  #sorted?: { readonly rows: Row[]; readonly summaries: SessionSummary[] };
  #list?: readonly SessionSummary[];

  /** The same array until something changes. */
  get list(): readonly SessionSummary[] {
    if (!this.#sorted) {
      const rows = [...this.#byUri.values()].sort(byLatestChange);
      this.#sorted = { rows, summaries: rows.map(({ summary }) => summary) };
    }
    this.#list ??= this.#sorted.summaries.slice();
    return this.#list;
  }

  get(uri: string): SessionSummary | undefined {
    return this.#byUri.get(uri)?.summary;
  }

  put(summary: SessionSummary): void {
    const { resource, modifiedAt } = summary;
    const arrival = this.#byUri.get(resource)?.arrival ?? this.#arrivals++;
    const row = { summary, arrival, modifiedAt: (typeof modifiedAt === "string" && Date.parse(modifiedAt)) || 0 };
    this.delete(resource);
    this.#byUri.set(resource, row);
    const index = this.#placeOf(row);
    this.#sorted?.rows.splice(index, 0, row);
    this.#sorted?.summaries.splice(index, 0, summary);
    this.#list = undefined;
  }

  /** Says whether it was there. */
  delete(uri: string): boolean {
    const row = this.#byUri.get(uri);
    if (!row) return false;
    const index = this.#placeOf(row);
    this.#sorted?.rows.splice(index, 1);
    this.#sorted?.summaries.splice(index, 1);
    this.#list = undefined;
    return this.#byUri.delete(uri);
  }

  #placeOf(row: Row): number {
    const rows = this.#sorted?.rows ?? [];
    let low = 0;
    for (let high = rows.length; low < high; ) {
      const middle = (low + high) >> 1;
      if (byLatestChange(rows[middle] ?? row, row) < 0) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}
