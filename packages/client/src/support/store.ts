import type { Problem } from "@ahp/abstractions";
import { settled } from "./deadline.js";
import { Emitter } from "./emitter.js";
import type { Synced } from "./types.js";

export const LOADING = { status: "loading" } as const;

/** One microtask serves every store, however many changed. */
const due: Changes[] = [];

function tellListeners(): void {
  for (const changes of due.splice(0)) changes.tellNow();
}

/** A store's listeners, who are told within a microtask, once for all the changes of a tick. */
export class Changes extends Emitter {
  #isDue = false;

  announce(): void {
    if (this.#isDue || !this.hasListeners) return;
    this.#isDue = true;
    if (due.push(this) === 1) void settled.then(tellListeners);
  }

  tellNow(): void {
    this.#isDue = false;
    this.emit();
  }
}

/** `previous` if `next` says the same, so that a snapshot keeps its identity. */
export function keepIfSame<T>(previous: Synced<T>, next: Synced<T>): Synced<T> {
  const same =
    previous.status === next.status &&
    previous.state === next.state &&
    (!("problem" in previous && "problem" in next) ||
      (previous.problem === next.problem && failureOf(previous) === failureOf(next)));
  return same ? previous : next;
}

/** Why nobody should wait any longer for this state to become `live`: it has ended, or the host keeps failing to give it. */
export const failureOf = (synced: Synced<unknown>): Problem | undefined =>
  synced.status === "ended" || (synced.status === "stale" && synced.stalled) ? synced.problem : undefined;
