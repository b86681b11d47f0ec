import type { Context } from "../context.js";
import { stripControls } from "../output/controls.js";
import { painter } from "../output/style.js";
import { safeText } from "../output/text-filter.js";
import { fenceAfter, rowsOf, wrapped } from "./markdown.js";
import type { Page } from "./page.js";

/** Parsing and wrapping a line can cost the square of its length, so a longer one is taken in parts. */
const LONGEST_LINE = 1_000;

/** Where the part of `text` that starts at `start` ends, and where the next starts. Nothing if it is unfinished. */
function lineBreakIn(text: string, start: number): [end: number, next: number] | undefined {
  const part = text.slice(start, start + LONGEST_LINE);
  const newline = part.indexOf("\n");
  if (newline < 0 && part.length < LONGEST_LINE) return undefined;
  const at = newline < 0 ? part.lastIndexOf(" ") : newline;
  if (at === newline ? at >= 0 : at > LONGEST_LINE / 2) return [start + at, start + at + 1];
  const end = start + part.replace(/[\ud800-\udbff]$/, "").length;
  return [end, end];
}

/** Gives each finished line to `take`, and returns the rest. */
function takeLines(text: string, take: (line: string) => void): string {
  let start = 0;
  for (let found = lineBreakIn(text, 0); found; found = lineBreakIn(text, start)) {
    take(text.slice(start, found[0]));
    start = found[1];
  }
  return text.slice(start);
}

export interface MarkdownPage extends Page {
  /** The rows of the line that is not yet whole, as they stand. */
  unfinished(): string[];
  /** Writes that line now. The rest of it will start another. */
  breakLine(): void;
}

/** For a terminal. A line is written once it is whole. */
export function markdownPage({ io, print, secrets }: Context, onChange = (): void => {}): MarkdownPage {
  const paint = painter(io.stdout, io.env);
  const filter = safeText(secrets);
  const columns = (): number => (io.stdout.columns || 80) - 1;
  const write = (rows: readonly string[]): void => print.verbatim("stdout", `${secrets.hideKnown(rows.join("\n"))}\n`);
  let open = "";
  let fence: string | undefined;

  function writeLine(line: string): void {
    write(rowsOf(line, fence, columns(), paint));
    fence = fenceAfter(line, fence);
  }

  function breakLine(): void {
    if (open) writeLine(open);
    open = "";
    onChange();
  }

  function endText(): void {
    open = takeLines(open + filter.end(), writeLine);
    breakLine();
    fence = undefined;
  }

  return {
    text(piece) {
      open = takeLines(open + filter.push(piece), writeLine);
      onChange();
    },
    endText,
    breakLine,
    block(text, margin = "", style = undefined) {
      endText();
      takeLines(`${secrets.hideKnown(stripControls(text))}\n`, (line) => {
        const rows = margin.length + line.length > columns() ? wrapped(line, columns(), margin) : [margin + line];
        write(rows.map((row) => paint(style, row)));
      });
    },
    unfinished: () => (open ? rowsOf(open, fence, columns(), paint) : []),
  };
}
