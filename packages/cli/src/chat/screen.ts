import { Writable } from "node:stream";
import stringWidth from "string-width";
import wrapAnsi from "wrap-ansi";
import type { Output } from "../io.js";

/** What stays at the foot of the screen, below all that has been printed. */
export interface Foot {
  readonly rows: readonly string[];
  /** The last line, in two parts: before the cursor, and after it. */
  readonly input: readonly [string, string];
}

const ERASE_DOWN = "\x1b[J";
const up = (rows: number): string => (rows > 0 ? `\x1b[${rows}A` : "");

/** A terminal on which whole lines scroll by as usual, while the foot is drawn again below them. */
export class Screen {
  readonly #terminal: Output;
  /** Nothing, while there is no foot. */
  #foot?: () => Foot;
  #unwritten = "";
  #drawing?: NodeJS.Immediate;
  /** The widths of the foot's rows, up to the cursor. A narrower window spreads these over more rows. */
  #drawn: number[] = [];
  /** Takes whole lines. */
  readonly output: Output;

  constructor(terminal: Output) {
    this.#terminal = terminal;
    const output = new Writable({
      decodeStrings: false,
      write: (text: string, _encoding, done) => {
        this.#unwritten += text;
        if (this.#foot) this.refresh();
        else this.#draw();
        done();
      },
    });
    this.output = Object.defineProperties(output, { isTTY: { value: true }, columns: { get: () => terminal.columns } });
  }

  show(foot: () => Foot): void {
    this.#foot = foot;
    this.#terminal.on("resize", this.refresh);
    this.#draw();
  }

  hide(): void {
    this.#foot = undefined;
    this.#terminal.off("resize", this.refresh);
    this.#draw();
  }

  /** Draws soon, once for a burst of changes. */
  readonly refresh = (): void => {
    if (this.#foot) this.#drawing ??= setImmediate(() => this.#draw());
  };

  #draw(): void {
    clearImmediate(this.#drawing);
    this.#drawing = undefined;
    const columns = this.#terminal.columns || 80;
    const rowsDrawn = this.#drawn.reduce((sum, width) => sum + (Math.ceil(width / columns) || 1), 0);
    const erase = rowsDrawn ? `\r${up(rowsDrawn - 1)}${ERASE_DOWN}` : "";
    const printed = this.#unwritten;
    this.#unwritten = "";
    this.#drawn = [];
    this.#terminal.write(erase + printed + (this.#foot ? this.#render(this.#foot(), columns) : ""));
  }

  /** No row fills the last column, and no more rows are drawn than fit, since neither could be erased reliably. */
  #render({ rows, input: [before, after] }: Foot, columns: number): string {
    const split = (text: string): string[] =>
      wrapAnsi(text.replaceAll("\t", "    "), Math.max(columns - 1, 2), {
        hard: true,
        wordWrap: false,
        trim: false,
      }).split("\n");
    const above = rows.flatMap(split);
    const upToCursor = [...above, ...split(before)];
    const height = Math.max((this.#terminal.rows || 24) - 1, 1);
    const first = Math.max(upToCursor.length - height, 0);
    const shown = [...above, ...split(before + after)].slice(first, first + height);
    this.#drawn = upToCursor.slice(first).map((row) => stringWidth(row));
    const below = shown.length - this.#drawn.length;
    return shown.join("\n") + (after ? `${up(below)}\x1b[${(this.#drawn.at(-1) ?? 0) + 1}G` : "");
  }
}
