import wrapAnsi from "wrap-ansi";
import type { Context } from "../context.js";
import { revealControls } from "./controls.js";
import { painter, type Style } from "./style.js";

const MARGIN = "  | ";
/** Marks where the window broke a line, since in a command a true line break would mean something. */
const CONTINUED = "  : ";
const NARROWEST = 10;
/** Wrapping takes a long line in parts of this many characters, so that its cost grows only with the length. */
const PART = /.{1,2000}/gsu;

/** Shows what the user is to judge. Nothing is left out, and the margin keeps it from passing for our own words. */
export function quote(
  { io, print, secrets }: Context,
  text: string,
  styleOf?: (line: string) => Style | undefined,
): void {
  const paint = painter(io.stderr, io.env);
  const width = Math.max((io.stderr.columns || Infinity) - MARGIN.length, NARROWEST);
  const rowsOf = (line: string): string[] => {
    // No character is wider than two columns.
    if (line.length * (/^[ -~]*$/.test(line) ? 1 : 2) <= width) return [line];
    const options = { hard: true, wordWrap: false, trim: false };
    return (line.match(PART) ?? []).flatMap((part) => wrapAnsi(part, width, options).split("\n"));
  };
  const lines = secrets.hideKnown(text).replaceAll("\t", "    ").split("\n");
  const rows = lines.flatMap((line) =>
    rowsOf(revealControls(line)).map((row, index) => `${index ? CONTINUED : MARGIN}${paint(styleOf?.(line), row)}\n`),
  );
  print.aside(rows.join(""));
}
