import type { Problem } from "@ahp/abstractions";
import type { CallQueue, UnsentCall } from "../channels/services.js";
import type { Limits } from "../support/limits.js";
import { tooMuchUnsent } from "../support/problems.js";

function lengthAsJson(payload: unknown): number {
  try {
    return JSON.stringify(payload)?.length ?? 0;
  } catch {
    // The serializer will name the fault when its turn comes.
    return 0;
  }
}

export class Outbox implements CallQueue {
  readonly #limits: Limits;
  readonly #sizes = new Map<UnsentCall, number>();
  #bytes = 0;
  #flushing = false;
  #flushAgain = false;

  constructor(limits: Limits) {
    this.#limits = limits;
  }

  get flushing(): boolean {
    return this.#flushing;
  }

  add(call: UnsentCall, payload: unknown): void {
    const { maxUnsentFrames, maxUnsentBytes } = this.#limits;
    const size = lengthAsJson(payload);
    if (this.#sizes.size >= maxUnsentFrames || this.#bytes + size > maxUnsentBytes) {
      call.refuse(tooMuchUnsent());
      return;
    }
    this.#sizes.set(call, size);
    this.#bytes += size;
  }

  remove(call: UnsentCall): void {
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

  refuse(problem: Problem, which: (call: UnsentCall) => boolean = () => true): void {
    for (const call of [...this.#sizes.keys()].filter(which)) {
      this.remove(call);
      call.refuse(problem);
    }
  }
}
