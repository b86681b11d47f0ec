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
  readonly #byUri = new Map<string | undefined, Row>();
  #arrivals = 0;
  #sorted?: SessionSummary[];
  /** The array that was last given out, which must be copied before it changes. */
  #shared?: SessionSummary[];

  /** The same array until something changes. */
  get list(): readonly SessionSummary[] {
    this.#sorted ??= [...this.#byUri.values()].sort(byLatestChange).map(({ summary }) => summary);
    this.#shared = this.#sorted;
    return this.#sorted;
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
    this.#splice(row, 0, summary);
  }

  /** Says whether it was there. */
  delete(uri: string): boolean {
    const row = this.#byUri.get(uri);
    if (row) this.#splice(row, 1);
    return this.#byUri.delete(uri);
  }

  /** Removes or inserts at the row's place in the order. */
  #splice(row: Row, removed: number, ...inserted: SessionSummary[]): void {
    const sorted = this.#sorted === this.#shared ? this.#sorted?.slice() : this.#sorted;
    if (!sorted) return;
    let low = 0;
    for (let high = sorted.length; low < high; ) {
      const middle = (low + high) >> 1;
      if (byLatestChange(this.#byUri.get(sorted[middle]?.resource) ?? row, row) < 0) low = middle + 1;
      else high = middle;
    }
    sorted.splice(low, removed, ...inserted);
    this.#sorted = sorted;
  }
}
