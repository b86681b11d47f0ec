import type { Problem } from "@ahp/abstractions";
import type { Runtime } from "../rpc/runtime.js";
import { tooMuchUnsent } from "../support/problems.js";

export interface Unsent {
  /** Sends it if it can go now, and says whether it is done with. */
  trySend(): boolean;
  refuse(problem: Problem): void;
  /** Set if it must not outlive the current connection. */
  readonly generation?: number;
}

function sizeOf(payload: unknown): number {
  try {
    return JSON.stringify(payload)?.length ?? 0;
  } catch {
    // The serializer will name the fault when its turn comes.
    return 0;
  }
}

/** Calls that cannot be sent yet, in the order in which they were made. */
export class Outbox {
  readonly #runtime: Runtime;
  readonly #sizes = new Map<Unsent, number>();
  #bytes = 0;
  #flushing = false;
  #flushAgain = false;

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
  }

  /** While this is so, a new call must queue behind the others rather than overtake them. */
  get flushing(): boolean {
    return this.#flushing;
  }

  add(call: Unsent, payload: unknown): void {
    const { maxUnsentFrames, maxUnsentBytes } = this.#runtime.limits;
    const size = sizeOf(payload);
    if (this.#sizes.size >= maxUnsentFrames || this.#bytes + size > maxUnsentBytes) {
      call.refuse(tooMuchUnsent());
      return;
    }
    this.#sizes.set(call, size);
    this.#bytes += size;
  }

  remove(call: Unsent): void {
    this.#bytes -= this.#sizes.get(call) ?? 0;
    this.#sizes.delete(call);
  }

  flush(): void {
    this.#flushAgain = true;
    if (this.#flushing) return;
    this.#flushing = true;
    while (this.#flushAgain) {
      this.#flushAgain = false;
      for (const call of this.#sizes.keys()) if (call.trySend()) this.remove(call);
    }
    this.#flushing = false;
  }

  refuse(problem: Problem, which: (call: Unsent) => boolean = () => true): void {
    for (const call of [...this.#sizes.keys()].filter(which)) {
      this.remove(call);
      call.refuse(problem);
    }
  }
}
