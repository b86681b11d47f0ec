import { type Frame, type ITransport, systemClock } from "@ahp/abstractions";

/** A new, open link on which neither end has been started. */
export interface TransportFixture {
  /** The transport under test. */
  transport: ITransport;
  /** The other end. It may be of any kind that follows the rules. */
  peer: ITransport;
  /** Breaks the link with no goodbye, as a crash or a pulled cable would. */
  sever(): unknown;
  /** Frees servers and processes. Called once, after both ends were told to close. */
  dispose?(): unknown;
}

/** How long to watch for something that must not happen. */
const QUIET_MS = 50;

export function ensure(condition: boolean, violation: string): void {
  if (!condition) throw new Error(violation);
}

/** One run of one rule. It keeps the name of what it waits for, to explain a timeout. */
export class Trial {
  awaiting = "the fixture to open";

  async wait<T>(what: string, outcome: T): Promise<Awaited<T>> {
    this.awaiting = what;
    return await outcome;
  }

  quiet(): Promise<void> {
    return this.wait("a quiet moment", new Promise<void>((resolve) => systemClock.setTimer(QUIET_MS, resolve)));
  }
}

/** Drives one end of the link and records what it delivers. */
export class End {
  readonly frames: Frame[] = [];
  readonly closings: (Error | undefined)[] = [];
  framesAfterClosed = 0;
  readonly #name: string;
  readonly #transport: ITransport;
  readonly #trial: Trial;
  #onChange = () => {};

  constructor(name: string, transport: ITransport, trial: Trial) {
    this.#name = name;
    this.#transport = transport;
    this.#trial = trial;
  }

  start(): void {
    this.#transport.start({
      frame: (data) => {
        if (this.closings.length > 0) this.framesAfterClosed++;
        this.frames.push(data);
        this.#onChange();
      },
      closed: (error) => {
        this.closings.push(error);
        this.#onChange();
      },
    });
  }

  /** Sends all the frames in one tick. The result is safe to ignore. */
  send(frames: readonly Frame[]): Promise<unknown> {
    const sent = Promise.all(frames.map(async (frame) => this.#transport.send(frame)));
    sent.catch(() => {});
    return sent;
  }

  /** The result is safe to ignore. */
  close(): Promise<void> {
    const closed = (async () => this.#transport.close())();
    closed.catch(() => {});
    return closed;
  }

  /** Text may arrive as its UTF-8 bytes. */
  expectFrames(expected: readonly string[]): Promise<void> {
    return this.#expect(expected, textOf);
  }

  expectBytes(expected: readonly Uint8Array[]): Promise<void> {
    return this.#expect(expected.map(hexOf), hexOf);
  }

  async #expect(expected: readonly string[], describe: (frame: Frame) => string): Promise<void> {
    await this.#until(
      `${this.#name} to receive ${expected.length} frames`,
      () => this.frames.length >= expected.length || this.closings.length > 0,
    );
    const received = this.frames.map(describe);
    const index = received.findIndex((frame, at) => frame !== expected[at]);
    ensure(
      index < 0,
      `frame ${index + 1} reached ${this.#name} as ${preview(received[index])}, not ${preview(expected[index])}`,
    );
    const count = this.frames.length - this.framesAfterClosed;
    const reason = this.closings[0] ? ` (${this.closings[0].message})` : "";
    ensure(count === expected.length, `${this.#name} closed after ${count} of ${expected.length} frames${reason}`);
  }

  /** Resolves with the argument of the first `closed`. */
  async closed(): Promise<Error | undefined> {
    await this.#until(`${this.#name} to call closed()`, () => this.closings.length > 0);
    return this.closings[0];
  }

  async expectCleanClose(): Promise<void> {
    const error = await this.closed();
    ensure(error === undefined, `${this.#name} reported an orderly close as an error (${error?.message})`);
  }

  #until(what: string, isDone: () => boolean): Promise<void> {
    const done = new Promise<void>((resolve) => {
      this.#onChange = () => isDone() && resolve();
      this.#onChange();
    });
    return this.#trial.wait(what, done);
  }
}

function textOf(frame: Frame): string {
  if (typeof frame === "string") return frame;
  return ArrayBuffer.isView(frame) ? new TextDecoder().decode(frame) : `neither text nor bytes: ${String(frame)}`;
}

function hexOf(frame: Frame): string {
  if (!ArrayBuffer.isView(frame)) return typeof frame === "string" ? "text" : textOf(frame);
  return `bytes ${Array.from(frame, (byte) => byte.toString(16).padStart(2, "0")).join("")}`;
}

function preview(frame: string | undefined): string {
  if (frame === undefined) return "nothing";
  return frame.length > 60 ? `${frame.slice(0, 60)}… (${frame.length} characters)` : frame;
}
