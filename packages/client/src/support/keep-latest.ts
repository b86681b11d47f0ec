/** Drops the oldest entries of a set or a map, which keep the order of insertion, until at most `count` are left. */
export function keepLatest<Key>(entries: Set<Key> | Map<Key, unknown>, count: number): void {
  for (const oldest of entries.keys()) {
    if (entries.size <= count) return;
    entries.delete(oldest);
  }
}
