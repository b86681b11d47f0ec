import { createInterface, type Key } from "node:readline";
import { PassThrough } from "node:stream";
import { stripControls } from "../output/controls.js";

/** Readline edits one line, so a newline is held as this, which Unicode keeps for a program's own use. */
const NEWLINE = "\ufdd0";
const HISTORY_SIZE = 200;

/** The text being typed, with readline's keys and history. It draws nothing. */
export class LineEditor {
  readonly #readline = createInterface({ input: new PassThrough(), terminal: true, historySize: HISTORY_SIZE })
    // Readline would stop the process with the terminal still in raw mode.
    .on("SIGTSTP", () => {});

  get text(): string {
    return this.#readline.line.replaceAll(NEWLINE, "\n");
  }

  get cursor(): number {
    return this.#readline.cursor;
  }

  press(text: string | undefined, key: Key): void {
    this.#readline.write(text, key);
  }

  insert(text: string): void {
    this.press(stripControls(text).replaceAll("\n", NEWLINE), {});
  }

  /** Gives the text, and empties the line. The up arrow brings it back. */
  take(): string {
    const { text } = this;
    this.press(undefined, { name: "enter" });
    return text;
  }

  close(): void {
    this.#readline.close();
  }
}
