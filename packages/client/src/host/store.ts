import { Emitter } from "../wire/emitter.js";
import type { Synced } from "./types.js";

export const LOADING = { status: "loading" } as const;

const settled = /* @__PURE__ */ Promise.resolve();

/** A store's listeners, who are told within a microtask, once for all the changes of a tick. */
export class Changes extends Emitter {
  #scheduled = false;

  readonly #flush = (): void => {
    this.#scheduled = false;
    this.emit();
  };

  announce(): void {
    if (this.#scheduled || !this.size) return;
    this.#scheduled = true;
    void settled.then(this.#flush);
  }
}

/** `previous` if `next` says the same, so that a snapshot keeps its identity. */
export function keepIfSame<T>(previous: Synced<T>, next: Synced<T>): Synced<T> {
  const same =
    previous.status === next.status &&
    previous.state === next.state &&
    (!("problem" in previous && "problem" in next) || previous.problem === next.problem);
  return same ? previous : next;
}
