import type { Synced } from "../connection/types.js";
import { settled } from "./deadline.js";
import { Emitter } from "./emitter.js";

export const LOADING = { status: "loading" } as const;

/** One microtask serves every store, however many changed. */
const due: Changes[] = [];

function tellListeners(): void {
  for (const changes of due.splice(0)) {
    changes.isDue = false;
    changes.emit();
  }
}

/** A store's listeners, who are told within a microtask, once for all the changes of a tick. */
export class Changes extends Emitter {
  isDue = false;

  announce(): void {
    if (this.isDue || !this.size) return;
    this.isDue = true;
    if (due.push(this) === 1) void settled.then(tellListeners);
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
