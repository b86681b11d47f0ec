import type { Frame, ITransport, Problem } from "@ahp/abstractions";
import { deadline } from "../support/deadline.js";
import { connectionLost, frameTooLarge, tooMuchUnsent } from "../support/problems.js";
import type { Runtime } from "./runtime.js";

export interface PipeEnd {
  frame(data: Frame): void;
  progress(): void;
  closed(reason: Problem): void;
}

/** A shorter one, such as the `t` of a trial, guards nothing, and hiding it would garble every message. */
const MIN_SECRET_LENGTH = 6;

function isOver(frame: Frame, maxBytes: number): boolean {
  if (frame.length > maxBytes) return true;
  // A UTF-16 unit takes at most three bytes, so nearly every frame is cleared without being encoded.
  return typeof frame === "string" && frame.length * 3 > maxBytes && new TextEncoder().encode(frame).length > maxBytes;
}

/** Owns a transport: enforces the size limits, and turns every way of failing into one `closed`. */
export class Pipe {
  readonly #transport: ITransport;
  readonly #runtime: Runtime;
  readonly #end: PipeEnd;
  #unsentFrames = 0;
  #unsentBytes = 0;
  #backlog?: Frame[];
  #handling = false;
  #closing?: Promise<void>;
  #reason?: Problem;

  constructor(transport: ITransport, runtime: Runtime, end: PipeEnd) {
    this.#transport = transport;
    this.#runtime = runtime;
    this.#end = end;
  }

  /** Why it closed, once it has. */
  get reason(): Problem | undefined {
    return this.#reason;
  }

  get hasUnsent(): boolean {
    return this.#unsentFrames > 0;
  }

  start(): void {
    try {
      this.#transport.start({
        frame: (data) => this.#receive(data),
        progress: this.#end.progress,
        conceal: (secret) => secret.length >= MIN_SECRET_LENGTH && this.#runtime.secrets.add(secret),
        closed: this.#lost,
      });
    } catch (cause) {
      this.#lost(cause);
    }
  }

  /** Returns why the frame was not handed over, if it was not. */
  send(frame: Frame): Problem | undefined {
    const { maxFrameBytes, maxUnsentFrames, maxUnsentBytes } = this.#runtime.limits;
    const size = frame.length;
    if (this.#reason) return this.#reason;
    if (isOver(frame, maxFrameBytes)) return frameTooLarge(maxFrameBytes);
    if (this.#unsentFrames && (this.#unsentFrames >= maxUnsentFrames || this.#unsentBytes + size > maxUnsentBytes)) {
      return tooMuchUnsent();
    }
    try {
      const flushed = this.#transport.send(frame);
      if (flushed) {
        this.#unsentFrames++;
        this.#unsentBytes += size;
        flushed.then(() => {
          this.#unsentFrames--;
          this.#unsentBytes -= size;
        }, this.#lost);
      }
    } catch (cause) {
      // Part of the frame may have left, so this is a lost connection rather than a refusal. It is told later,
      // since the sender is in the middle of something.
      queueMicrotask(() => this.#lost(cause));
    }
    return undefined;
  }

  close(reason: Problem): Promise<void> {
    if (this.#closing) return this.#closing;
    this.#reason = reason;
    const { clock, limits } = this.#runtime;
    this.#closing = new Promise((resolve) => {
      const done = (): void => {
        clear();
        resolve();
      };
      const clear = deadline(clock, limits.closeTimeoutMs, undefined, done);
      Promise.resolve()
        .then(() => this.#transport.close())
        .then(done, done);
    });
    this.#end.closed(reason);
    return this.#closing;
  }

  readonly #lost = (cause?: unknown): void =>
    void this.close(this.#runtime.secrets.redactProblem(connectionLost(cause)));

  /** A transport may answer from inside `send`; such a frame waits for the one in hand. */
  #receive(first: Frame): void {
    if (this.#handling) {
      this.#backlog ??= [];
      this.#backlog.push(first);
      return;
    }
    const { maxFrameBytes } = this.#runtime.limits;
    this.#handling = true;
    try {
      for (let frame: Frame | undefined = first; frame !== undefined && !this.#reason; frame = this.#backlog?.shift()) {
        if (isOver(frame, maxFrameBytes)) void this.close(frameTooLarge(maxFrameBytes));
        else this.#end.frame(frame);
      }
    } finally {
      this.#handling = false;
    }
  }
}
