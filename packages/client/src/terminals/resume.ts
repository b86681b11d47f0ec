/** A shorter match between old and new output could be chance. */
const MIN_OVERLAP = 256;

/**
 * What `scrollback` adds to the output `seen` so far, or nothing if that cannot be told. The protocol gives output no
 * offsets and either side may have trimmed its start, so the two are lined up by their text.
 */
export function unseen(seen: string, scrollback: string): string | undefined {
  if (seen.length < MIN_OVERLAP && scrollback.startsWith(seen)) return scrollback.slice(seen.length);
  const [longest, next] = overlaps(seen, scrollback);
  if (longest) {
    // A command that was run twice also overlaps twice. That is told from the likes of `yes` by the period.
    const certain = !next || (longest === seen.length && longest - next >= MIN_OVERLAP);
    return certain ? scrollback.slice(longest) : undefined;
  }
  const start = seen.length < MIN_OVERLAP ? -1 : scrollback.indexOf(seen);
  return start < 0 || scrollback.includes(seen, start + 1) ? undefined : scrollback.slice(start + seen.length);
}

/** The lengths, longest first, at which `before` ends as `after` begins. Linear, by Knuth, Morris and Pratt's table. */
function overlaps(before: string, after: string): number[] {
  const head = after.slice(0, before.length);
  const text = head + before;
  const border = new Uint32Array(text.length + 1);
  let length = 0;
  for (let index = 1; index < text.length; index++) {
    while (length && text[index] !== text[length]) length = border[length] ?? 0;
    if (text[index] === text[length]) length++;
    border[index + 1] = length;
  }
  const lengths = [];
  for (; length >= MIN_OVERLAP; length = border[length] ?? 0) if (length <= head.length) lengths.push(length);
  return lengths;
}
