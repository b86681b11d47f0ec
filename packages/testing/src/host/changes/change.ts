/** Both sides of a file. A side is absent if the file didn't exist then. */
export interface Change {
  readonly uri: string;
  readonly before: Uint8Array | undefined;
  readonly after: Uint8Array | undefined;
}

const isSame = (a: Uint8Array | undefined, b: Uint8Array | undefined) =>
  a?.length === b?.length && (a?.every((byte, index) => byte === b?.[index]) ?? true);

/** One change for each file, from before its first to after its last, leaving out those that end as they began. */
export function netChanges(changes: readonly Change[]): Change[] {
  const byFile = new Map<string, Change>();
  for (const change of changes) {
    const { uri, before } = byFile.get(change.uri) ?? change;
    byFile.set(uri, { uri, before, after: change.after });
  }
  return [...byFile.values()].filter(({ before, after }) => !isSame(before, after));
}

const linesOf = (bytes: Uint8Array | undefined) => new TextDecoder().decode(bytes).match(/[^\n]*\n|[^\n]+/g) ?? [];

/** Counts the lines that only one side has. A line that has merely moved counts on neither. */
export function countLines({ before, after }: Change): { added: number; removed: number } {
  const surplus = new Map<string, number>();
  for (const line of linesOf(after)) surplus.set(line, (surplus.get(line) ?? 0) + 1);
  for (const line of linesOf(before)) surplus.set(line, (surplus.get(line) ?? 0) - 1);
  const total = (sign: number) => [...surplus.values()].reduce((sum, count) => sum + Math.max(0, sign * count), 0);
  return { added: total(1), removed: total(-1) };
}
