import { removeActiveClient } from "../sessions/active-clients.js";
import type { Catalogue } from "../sessions/catalogue.js";
import type { ClientRecord } from "../store/records.js";
import type { Storage } from "../store/storage.js";
import { denied } from "../support/problems.js";
import type { Runtime } from "../support/runtime.js";
import type { Client, Peer } from "./peer.js";

/** Beyond this many, the clients that left longest ago are forgotten, and have to initialize again. */
const MAX_ABSENT_CLIENTS = 10_000;

const keyOf = (id: string) => `client:${id}`;
const idIsTaken = () => denied("That client id is someone else's. Use another.");

/** The clients that this run has met. A client id belongs to the principal that first used it. */
export class Clients {
  readonly #runtime: Runtime;
  readonly #catalogue: Catalogue;
  readonly #storage: Storage | undefined;
  readonly #known = new Map<string, Client>();
  /** In the order in which they left. */
  readonly #absent = new Set<Client>();
  #closed = false;

  /** With a `storage`, an id stays its principal's after a restart too. */
  constructor(runtime: Runtime, catalogue: Catalogue, storage: Storage | undefined) {
    this.#storage = storage;
    this.#runtime = runtime;
    this.#catalogue = catalogue;
    catalogue.listen({
      removed: ({ ref }, chats, whole) => this.#forgetChannels(whole ? [ref.uri, ...chats] : chats),
    });
  }

  /** Throws if the id is another principal's. */
  find(id: string, principal: string): Client | undefined {
    const client = this.#known.get(id);
    if (client && client.principal !== principal) throw idIsTaken();
    return client;
  }

  /** Throws if an earlier run gave the id to another principal. A failing store keeps nobody out. */
  async checkStoredOwner(id: string, principal: string): Promise<"stored" | "new"> {
    if (!this.#storage || this.#known.has(id)) return "stored";
    const stored = await this.#storage.readJson<ClientRecord>(keyOf(id)).catch(() => null);
    if (stored && stored.principal !== principal) throw idIsTaken();
    return stored === undefined ? "new" : "stored";
  }

  /** Writes are made in order, so this is stored before anything that the client goes on to do. */
  storeOwner({ id, principal }: Client): void {
    const value = JSON.stringify({ principal } satisfies ClientRecord);
    this.#storage?.write(() => [{ type: "putValue", key: keyOf(id), value }]).catch(() => {});
  }

  add(id: string, principal: string): Client {
    const sets = { held: new Map(), activeIn: new Map(), drafts: new Set<string>() };
    const client: Client = { id, principal, dialect: "1.1", isWindow: false, ...sets };
    this.#known.set(id, client);
    return client;
  }

  /** Makes this the client's one connection. An older one may look open only because its loss hasn't shown yet. */
  attach(peer: Peer): void {
    const { client } = peer;
    void client.peer?.link.close();
    client.peer = peer;
    this.#absent.delete(client);
  }

  disconnected(peer: Peer): void {
    const { client } = peer;
    peer.detach();
    if (this.#closed) return;
    client.cancelGrace?.();
    client.cancelGrace = this.#runtime.clock.setTimer(this.#runtime.limits.clientGraceMs, () => this.#endGrace(client));
    this.#absent.add(client);
    const [oldest] = this.#absent;
    if (!oldest || this.#absent.size <= MAX_ABSENT_CLIENTS) return;
    this.#endGrace(oldest);
    this.#absent.delete(oldest);
    this.#known.delete(oldest.id);
  }

  /** Removes a client's tools from each session to which it isn't subscribed. */
  leaveUnwatched(client: Client): void {
    for (const uri of client.activeIn.keys()) if (!client.peer?.subscriptions.has(uri)) this.leave(client, uri);
  }

  leave(client: Client, uri: string): void {
    const session = client.activeIn.delete(uri) ? this.#catalogue.inMemory(uri) : undefined;
    // This fails only if the session has been disposed of meanwhile.
    session?.changeEagerly((change) => removeActiveClient(session, change, client.id))?.catch(() => {});
  }

  close(): void {
    this.#closed = true;
    for (const client of this.#known.values()) client.cancelGrace?.();
  }

  #endGrace(client: Client): void {
    client.cancelGrace?.();
    this.leaveUnwatched(client);
    if (client.peer?.link.isOpen) return;
    client.peer = undefined;
    client.held.clear();
    for (const uri of client.drafts) {
      const draft = this.#catalogue.inMemory(uri);
      if (draft) void this.#catalogue.dispose(draft, { onlyDraft: true });
    }
    client.drafts.clear();
  }

  #forgetChannels(channels: readonly string[]): void {
    for (const client of this.#known.values()) {
      for (const channel of channels) {
        if (client.held.delete(channel)) client.peer?.unsubscribe(channel);
        client.activeIn.delete(channel);
        client.drafts.delete(channel);
      }
    }
  }
}
