import { AhpError } from "@ahp/abstractions";
import { corruptClientId } from "../problems.js";

/** Remembers the id that this client uses with each host. Either method reports a failure by throwing. */
export interface ClientIdStore {
  /** Gives nothing if no id was saved for this host. */
  load(hostId: string): string | undefined | Promise<string | undefined>;
  save(hostId: string, clientId: string): void | Promise<void>;
}

/** Keeps ids for as long as it lives itself. */
export class MemoryClientIdStore implements ClientIdStore {
  readonly #ids = new Map<string, string>();

  load(hostId: string): string | undefined {
    return this.#ids.get(hostId);
  }

  save(hostId: string, clientId: string): void {
    this.#ids.set(hostId, clientId);
  }
}

export interface WebStorage {
  getItem(key: string): string | null;
  setItem(key: string, value: string): void;
}

/** Keeps ids in Web Storage. Pass `sessionStorage`: tabs share `localStorage`, and must not share an id. */
export class WebStorageClientIdStore implements ClientIdStore {
  readonly #storage: WebStorage;
  readonly #prefix: string;

  /** An id's key is `prefix` and then the host id. */
  constructor(storage: WebStorage, { prefix = "ahp.clientId." }: { prefix?: string } = {}) {
    this.#storage = storage;
    this.#prefix = prefix;
  }

  load(hostId: string): string | undefined {
    const key = this.#prefix + hostId;
    const clientId = this.#storage.getItem(key) ?? undefined;
    if (clientId === "") throw new AhpError(corruptClientId(`the storage key ${JSON.stringify(key)}`, "it is empty"));
    return clientId;
  }

  save(hostId: string, clientId: string): void {
    this.#storage.setItem(this.#prefix + hostId, clientId);
  }
}
