/**
 * The items that only one of two versions of a list has, by identity. Where few came or went, it costs one comparison
 * for each item.
 */
export function difference<T>(before: readonly T[], after: readonly T[]): { gone: T[]; added: T[] } {
  const gone = new Set<T>();
  const added = new Set<T>();
  for (let from = 0, to = 0; before !== after && (from < before.length || to < after.length); ) {
    const earlier = before[from];
    const later = after[to];
    // An item that is still there is found again at the same place, or one further on.
    const hasGone = earlier !== later && earlier !== after[to + 1];
    const isAdded = earlier !== later && (!hasGone || later !== before[from + 1]);
    if (hasGone && earlier !== undefined) gone.add(earlier);
    if (isAdded && later !== undefined) added.add(later);
    if (hasGone || !isAdded) from++;
    if (isAdded || !hasGone) to++;
  }
  return { gone: [...gone].filter((item) => !added.has(item)), added: [...added].filter((item) => !gone.has(item)) };
}
