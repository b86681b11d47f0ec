import { once } from "node:events";
import { ExitCode, Failure, reasonOf } from "../failure.js";
import type { Io, Output } from "../io.js";
import { oneLine, revealControls } from "./controls.js";
import type { Secrets } from "./secrets.js";
import { type Paint, painter } from "./style.js";
import { safeText, type TextFilter } from "./text-filter.js";

/** The only way to standard output and error, so that no token and no control character of a host's gets there. */
export class Printer {
  readonly #io: Io;
  readonly #secrets: Secrets;
  readonly #text: TextFilter;
  readonly #paint: Paint;
  readonly #broken = new Set<Output>();
  /** Whether streamed text has left a line open, on standard output and on the screen. */
  #lineOpen = false;
  #screenLineOpen = false;

  constructor(io: Io, secrets: Secrets, stop: (reason: Failure) => void) {
    this.#io = io;
    this.#secrets = secrets;
    this.#text = safeText(secrets);
    this.#paint = painter(io.stderr, io.env);
    io.stderr.on("error", () => this.#broken.add(io.stderr));
    io.stdout.on("error", (error: NodeJS.ErrnoException) => {
      this.#broken.add(io.stdout);
      if (error.code === "EPIPE") stop(new Failure(ExitCode.ClosedPipe));
      else stop(new Failure(ExitCode.Failed, `Can't write the output: ${reasonOf(error)}. Send it somewhere else.`));
    });
  }

  /** A piece of running text. */
  text(piece: string): void {
    this.#stream(this.#text.push(piece));
  }

  /** Finishes running text, and its line. */
  endText(): void {
    this.#stream(this.#text.end());
    if (this.#lineOpen) this.#stream("\n");
  }

  line(text: string): void {
    this.#write(this.#io.stdout, `${this.#clean(text)}\n`);
  }

  json(value: unknown, indent?: number): void {
    const lines = this.#secrets.stringify(value, indent).split("\n");
    this.#write(this.#io.stdout, `${lines.map(revealControls).join("\n")}\n`);
  }

  /** The command's own words, such as help, or text that the caller has made safe. */
  verbatim(stream: "stdout" | "stderr", text: string): void {
    this.#write(this.#io[stream], text);
  }

  progress(text: string): void {
    this.aside(`${this.#paint("dim", this.#clean(text))}\n`);
  }

  warning(text: string): void {
    this.aside(`${this.#paint("yellow", "ahp: warning:")} ${this.#clean(text)}\n`);
  }

  error(text: string): void {
    this.aside(`${this.#paint("red", "ahp:")} ${this.#clean(text)}\n`);
  }

  prompt(text: string): void {
    this.aside(`${this.#paint("bold", revealControls(this.#secrets.hideKnown(text)))} `);
  }

  /** Resolves when standard output can take more. */
  async drained(signal: AbortSignal): Promise<void> {
    const { stdout } = this.#io;
    // A failure has reached `stop` already.
    if (stdout.writableNeedDrain) await once(stdout, "drain", { signal }).catch(() => {});
  }

  async flushed(): Promise<void> {
    const open = [this.#io.stdout, this.#io.stderr].filter((stream) => stream.writableLength > 0);
    await Promise.all(open.map((stream) => new Promise((resolve) => stream.write("", resolve))));
    // A write's error is emitted a tick after the write.
    await new Promise((resolve) => setImmediate(resolve));
  }

  #clean(text: string): string {
    return this.#secrets.hide(oneLine(text));
  }

  #stream(text: string): void {
    if (!text) return;
    this.#lineOpen = !text.endsWith("\n");
    this.#screenLineOpen = this.#lineOpen && !!this.#io.stdout.isTTY;
    this.#write(this.#io.stdout, text);
  }

  /** Text for standard error that the caller has made safe. It starts on a line of its own. */
  aside(text: string): void {
    this.#write(this.#io.stderr, this.#screenLineOpen && this.#io.stderr.isTTY ? `\n${text}` : text);
    this.#screenLineOpen = false;
  }

  #write(stream: Output, text: string): void {
    if (!this.#broken.has(stream)) stream.write(text);
  }
}
