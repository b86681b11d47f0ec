import { createInterface, type Interface } from "node:readline";
import type { Readable } from "node:stream";
import { setImmediate } from "node:timers/promises";
import { type Context, untilAborted } from "../context.js";
import type { Printer } from "../output/printer.js";

/** Where the user's answers come from. */
export interface Keyboard {
  /** Makes sure that nothing typed so far can answer a request that the user has yet to see. */
  discardTyped(signal: AbortSignal): Promise<void>;
  /** Gives nothing at the end of input, or once `signal` aborts. */
  ask(prompt: string, signal: AbortSignal): Promise<string | undefined>;
}

/** Someone can be asked if they see standard error, and haven't redirected standard input for anything but our input. */
export function keyboardFor({ io, print }: Context, hasReadInput = false): LineKeyboard | undefined {
  if (!io.stderr.isTTY) return undefined;
  const input = hasReadInput ? io.openKeyboard() : io.stdin.isTTY && io.stdin;
  return input ? new LineKeyboard(print, input) : undefined;
}

/** Reads the user's answers. The terminal stays in its usual mode, so it edits lines and signals Ctrl-C itself. */
export class LineKeyboard implements Keyboard {
  readonly #print: Printer;
  readonly #input: Readable;
  #reader?: Interface;
  #lines: string[] = [];
  #hasEnded = false;
  #wake?: () => void;

  constructor(print: Printer, input: Readable) {
    this.#print = print;
    this.#input = input;
  }

  get hasEnded(): boolean {
    return this.#hasEnded;
  }

  async discardTyped(signal: AbortSignal): Promise<void> {
    this.#listen();
    do {
      this.#lines = [];
      // A terminal gives one line for each poll of the event loop, and two turns are sure to hold a poll.
      await setImmediate();
      await setImmediate();
    } while (this.#lines.length && !signal.aborted);
  }

  async ask(prompt: string, signal: AbortSignal): Promise<string | undefined> {
    this.#listen();
    this.#print.prompt(prompt);
    if (!this.#lines.length && !this.#hasEnded) {
      const typed = new Promise<void>((resolve) => {
        this.#wake = resolve;
      });
      await untilAborted(typed, signal);
    }
    const line = signal.aborted ? undefined : this.#lines.shift();
    if (line === undefined) this.#print.verbatim("stderr", "\n");
    return line?.trim();
  }

  close(): void {
    this.#reader?.close();
  }

  /** Reading starts late, since it would suspend a background job that has nothing to ask. */
  #listen(): void {
    const end = (): void => {
      this.#hasEnded = true;
      this.#wake?.();
    };
    this.#reader ??= createInterface({ input: this.#input, terminal: false })
      .on("line", (line) => {
        this.#lines.push(line);
        this.#wake?.();
      })
      .on("close", end)
      .on("error", end);
  }
}
