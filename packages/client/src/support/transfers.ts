import type { HostContext } from "./context.js";

/** Counts the signs of a frame that is slow to pass. Replies wait behind it, so a default timeout allows for that. */
export class Transfers {
  #signs = 0;

  get signs(): number {
    return this.#signs;
  }

  noteProgress(): void {
    this.#signs++;
  }
}

/** The one counter of a connection. */
export const transfersOf = (context: HostContext): Transfers => context.shared(Transfers, () => new Transfers());
