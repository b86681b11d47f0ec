import { createInterface, type Interface } from "node:readline";
import type { Readable } from "node:stream";
import { untilAborted } from "../context.js";
import type { Printer } from "../output/printer.js";

/** Reads the user's answers. The terminal stays in its usual mode, so it edits lines and signals Ctrl-C itself. */
export class Keyboard {
  readonly #print: Printer;
  readonly #input: Readable;
  #reader?: Interface;
  #lines?: AsyncIterator<string>;
  #waiting?: (line: string | undefined) => void;
  #isReading = false;

  constructor(print: Printer, input: Readable) {
    this.#print = print;
    this.#input = input;
  }

  /** Gives nothing at the end of input, or once `signal` aborts. */
  async ask(prompt: string, signal: AbortSignal): Promise<string | undefined> {
    this.#print.prompt(prompt);
    const answered = new Promise<string | undefined>((resolve) => {
      this.#waiting = resolve;
    });
    void this.#read();
    const line = await untilAborted(answered, signal);
    if (line === undefined) this.#print.verbatim("stderr", "\n");
    return line?.trim();
  }

  close(): void {
    this.#reader?.close();
  }

  /** A line that is typed for a withdrawn question goes to that question, and so to nobody. */
  async #read(): Promise<void> {
    if (this.#isReading) return;
    this.#isReading = true;
    // Reading starts late, since it would suspend a background job that has nothing to ask.
    this.#reader ??= createInterface({ input: this.#input, terminal: false });
    this.#lines ??= this.#reader[Symbol.asyncIterator]();
    const next = await this.#lines.next().catch(() => undefined);
    this.#isReading = false;
    this.#waiting?.(next?.value);
  }
}
