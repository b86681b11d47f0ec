import { AhpError, problem } from "@ahp/client";

/** A host may send a page with nothing new in it, but one that keeps doing so will never finish. */
const MAX_EMPTY_PAGES = 100;

/** Checks each cursor before it is followed, and throws if the pages would never end. `total` counts all items so far. */
export function pagingGuard(method: string): (cursor: string, total: number) => void {
  const cursors = new Set<string>();
  let most = 0;
  let emptyPages = 0;
  return (cursor, total) => {
    emptyPages = total > most ? 0 : emptyPages + 1;
    most = Math.max(most, total);
    if (cursors.has(cursor)) throw violation(`The host sent the same ${method} cursor twice.`);
    if (emptyPages > MAX_EMPTY_PAGES) throw violation(`The host keeps sending ${method} pages with nothing new.`);
    cursors.add(cursor);
  };
}

const violation = (cause: string): AhpError => new AhpError(problem("ProtocolViolation", cause));
