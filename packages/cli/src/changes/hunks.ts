import { formatPatch, OMIT_HEADERS, type StructuredPatch, structuredPatch } from "diff";
import type { Style } from "../output/style.js";

/** The search for the shortest diff costs the square of this. Past it, the whole file is shown as replaced. */
const MAX_EDITED_LINES = 2_000;

/** The hunks of a unified diff, ending in a newline. Empty if the texts are the same. */
export function hunksOf(before: string, after: string): string {
  if (before === after) return "";
  const options = { context: 3, maxEditLength: MAX_EDITED_LINES };
  const patch = structuredPatch("", "", before, after, undefined, undefined, options) ?? replacement(before, after);
  return formatPatch(patch, OMIT_HEADERS);
}

function replacement(before: string, after: string): StructuredPatch {
  const [removed, added] = [marked("-", before), marked("+", after)];
  const lines = [...removed.lines, ...added.lines];
  const hunk = { oldStart: 1, oldLines: removed.count, newStart: 1, newLines: added.count, lines };
  return { oldFileName: "", newFileName: "", oldHeader: undefined, newHeader: undefined, hunks: [hunk] };
}

function marked(sign: string, text: string): { lines: string[]; count: number } {
  const lines = text
    ? text
        .replace(/\n$/, "")
        .split("\n")
        .map((line) => sign + line)
    : [];
  const count = lines.length;
  if (text && !text.endsWith("\n")) lines.push("\\ No newline at end of file");
  return { lines, count };
}

const STYLES: Record<string, Style> = { "+": "green", "-": "red", "@": "cyan" };

export const styleOfDiffLine = (line: string): Style | undefined => STYLES[line.charAt(0)];
