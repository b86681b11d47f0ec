import { randomId } from "../support/random-id.js";

/** Calls of an earlier id's tools may still be running, so the last few ids are remembered. */
const REMEMBERED_IDS = 32;

/**
 * The id by which the host knows this client. A handshake that got no answer may still be in the network. If it lands
 * after a later one, some hosts send our actions to its dead socket, and nothing tells us. Only a new id is safe there.
 */
export class ClientIdentity {
  readonly #first: string;
  readonly #ids: string[];
  #hasStrayHandshake = false;

  constructor(first: string = randomId()) {
    this.#first = first;
    this.#ids = [first];
  }

  /** Every id that is remembered, the current one last. The array is the same one for good. */
  get all(): readonly string[] {
    return this.#ids;
  }

  get current(): string {
    return this.#ids.at(-1) ?? this.#first;
  }

  get hasStrayHandshake(): boolean {
    return this.#hasStrayHandshake;
  }

  handshakeWentUnanswered(): void {
    this.#hasStrayHandshake = true;
  }

  renew(): void {
    if (this.#ids.push(`${this.#first}.${randomId().slice(0, 8)}`) > REMEMBERED_IDS) this.#ids.splice(1, 1);
    this.#hasStrayHandshake = false;
  }
}
