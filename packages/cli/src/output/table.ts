import type { Context } from "../context.js";
import { oneLine } from "./controls.js";

/** Put free text last, since its width on a screen can't be told from its length. */
export function table(rows: readonly (readonly unknown[])[]): string[] {
  const cells = rows.map((row) => row.map((cell) => `${cell ?? ""}`));
  const widths = cells[0]
    ?.slice(0, -1)
    .map((_, column) => cells.reduce((most, row) => Math.max(most, row[column]?.length ?? 0), 0));
  return cells.map((row) =>
    row
      .map((cell, column) => cell.padEnd(widths?.[column] ?? 0))
      .join("  ")
      .trimEnd(),
  );
}

/** One line of at most `length` characters. Tokens are hidden first, since half of one would not be recognised. */
export function clipped({ secrets }: Context, text: string, length: number): string {
  const characters = [...secrets.hide(oneLine(text))];
  return (characters.length > length ? [...characters.slice(0, length - 1), "…"] : characters).join("");
}

interface Listing<T> {
  readonly json?: boolean;
  readonly heading: readonly string[];
  readonly rowOf: (item: T) => readonly unknown[];
  readonly ifEmpty: string;
}

/** A table, or one JSON value a line. */
export function printList<T>({ print }: Context, items: readonly T[], listing: Listing<T>): void {
  const { json, heading, rowOf, ifEmpty } = listing;
  if (json) for (const item of items) print.json(item);
  else if (items.length) for (const line of table([heading, ...items.map(rowOf)])) print.line(line);
  else print.progress(ifEmpty);
}

export const count = (amount: number, noun: string): string => `${amount} ${noun}${amount === 1 ? "" : "s"}`;
