import { ROOT_URI } from "@ahp/abstractions";
import type { ListPosition } from "../rules/paging.js";
import { kindOfUri } from "../rules/uris.js";
import { notification, type Sequencer } from "../state/sequencer.js";
import { decodeRow, decodeSession, type SessionRecord, type SessionRow } from "../store/records.js";
import type { Storage } from "../store/storage.js";
import { Lanes } from "../support/lanes.js";
import { alreadyExists, sessionExists, sessionNotFound } from "../support/problems.js";
import type { Runtime } from "../support/runtime.js";
import type { Change } from "./change.js";
import { IdleCache } from "./idle-cache.js";
import { LiveChat } from "./live-chat.js";
import { LiveSession, type SessionServices } from "./live-session.js";

/** Half of the second that a crash may lose, which leaves the other half for the write itself. */
const SAVE_DELAY_MS = 500;

interface CatalogueListener {
  committed?(session: LiveSession, change: Change): void;
  /** Chats are gone for good. With `whole`, so is their session. */
  removed?(session: LiveSession, chats: readonly string[], whole: boolean): void;
  /** What was committed ahead of the store could not be stored. It will be tried again. */
  saveFailed?(session: LiveSession, cause: unknown): void;
}

/** Gives the session of a session's or a chat's URI, with that chat loaded, or `undefined` if there is none. */
export type Open = (uri: string) => Promise<LiveSession | undefined>;

/** All sessions. It reads them from the store when they are wanted, saves them, and drops idle ones from memory. */
export class Catalogue {
  readonly #runtime: Runtime;
  readonly #services: SessionServices;
  readonly #listeners: CatalogueListener[] = [];
  readonly #loaded = new Map<string, LiveSession>();
  /** The session of each loaded chat. */
  readonly #homes = new Map<string, LiveSession>();
  readonly #users = new Map<LiveSession, number>();
  readonly #idle: IdleCache<LiveSession>;
  readonly #unsaved = new Set<LiveSession>();
  #cancelSave: (() => void) | undefined;
  #closed = false;

  constructor(runtime: Runtime, storage: Storage, sequencer: Sequencer) {
    this.#runtime = runtime;
    this.#idle = new IdleCache(runtime);
    const committed = (session: LiveSession, change: Change) => this.#committed(session, change);
    this.#services = { storage, sequencer, lanes: new Lanes(), committed };
  }

  listen(listener: CatalogueListener): void {
    this.#listeners.push(listener);
  }

  /** Runs a task that opens sessions and chats. They stay in memory until it has finished. */
  async use<T>(task: (open: Open) => Promise<T>): Promise<T> {
    const used: LiveSession[] = [];
    const keep = (session: LiveSession): LiveSession => {
      used.push(session);
      this.#users.set(session, (this.#users.get(session) ?? 0) + 1);
      this.#idle.set(session, 0);
      return session;
    };
    try {
      return await task(async (uri) => {
        const loaded = this.#loaded.get(uri) ?? this.#homes.get(uri);
        return loaded ? keep(loaded) : this.#load(uri, keep);
      });
    } finally {
      for (const session of used) {
        const users = (this.#users.get(session) ?? 0) - 1;
        if (users > 0) this.#users.set(session, users);
        else this.#users.delete(session);
        this.#rest(session);
      }
    }
  }

  /** Adds a session, which `fill` gives its first chat. */
  create(record: SessionRecord, fill: (change: Change) => void): Promise<void> {
    const { lanes, storage } = this.#services;
    const { uri } = record;
    return lanes.run(uri, async () => {
      const exists = this.#loaded.has(uri) || (await storage.read((store) => store.readSession(uri))) !== undefined;
      if (exists) throw sessionExists(`The session ${uri} already exists.`);
      await new LiveSession(this.#services, record).changeInLane(fill);
    });
  }

  /** Runs a task that adds a chat, unless its URI is taken. Nobody else can take it meanwhile. */
  claimChat(uri: string, add: () => Promise<void>): Promise<void> {
    const { lanes, storage } = this.#services;
    return lanes.run(uri, async () => {
      const exists = this.#homes.has(uri) || (await storage.read((store) => store.sessionOfChat(uri))) !== undefined;
      if (exists) throw alreadyExists(`The chat ${uri} already exists.`);
      await add();
    });
  }

  /** With `onlyDraft`, a session that has stopped being a draft is left alone. */
  dispose(session: LiveSession, { onlyDraft = false } = {}): Promise<void> {
    const { lanes, storage, sequencer } = this.#services;
    const { uri } = session.ref;
    return lanes.run(uri, async () => {
      if (onlyDraft && (session.isGone || !session.isDraft)) return;
      if (session.isGone) throw sessionNotFound("The session has been disposed of.");
      if (!session.isDraft) await storage.write(() => [{ type: "deleteSession", uri }]);
      const chats = session.record.state.chats.map(({ resource }) => resource);
      session.markGone();
      this.#loaded.delete(uri);
      this.#unsaved.delete(session);
      this.#idle.set(session, 0);
      if (!session.isDraft) {
        sequencer.announce(session.ref, () => notification("root/sessionRemoved", { channel: ROOT_URI, session: uri }));
      }
      this.#removed(session, chats, true);
    });
  }

  /** One page of stored rows. */
  page(limit: number, after: ListPosition | undefined): Promise<(SessionRow & { position: ListPosition })[]> {
    return this.#services.storage.read(async (store) =>
      (await store.listSessions({ limit, after })).map(({ uri, modifiedAt, summary }) => ({
        ...decodeRow(summary),
        position: { uri, modifiedAt },
      })),
    );
  }

  inMemory(uri: string): LiveSession | undefined {
    return this.#loaded.get(uri);
  }

  /** Stores what a session has committed ahead of the store. It never rejects. */
  save(session: LiveSession): Promise<void> {
    return this.#services.lanes.run(session.ref.uri, async () => {
      if (session.isGone || !session.isAheadOfStore) return;
      try {
        await session.changeInLane(() => {});
      } catch (cause) {
        for (const listener of this.#listeners) listener.saveFailed?.(session, cause);
        this.#saveSoon(session);
      }
    });
  }

  /** Waits for the changes that are under way, and stores what is unsaved. */
  async flush(): Promise<void> {
    await this.#services.lanes.settled();
    await this.#saveAll();
  }

  close(): void {
    this.#closed = true;
    this.#cancelSave?.();
    for (const session of this.#idle.takeExcess(0)) this.#evict(session);
  }

  async #load(uri: string, keep: (session: LiveSession) => LiveSession): Promise<LiveSession | undefined> {
    const { lanes, storage } = this.#services;
    const kind = kindOfUri(uri);
    if (kind !== "session" && kind !== "chat") return undefined;
    const home = kind === "chat" ? await storage.read((store) => store.sessionOfChat(uri)) : uri;
    if (home === undefined) return undefined;
    return lanes.run(home, async () => {
      const session = this.#loaded.get(home) ?? (await this.#readSession(home));
      if (!session) return undefined;
      this.#loaded.set(home, keep(session));
      if (kind === "session" || session.chats.has(uri)) return session;
      if (!session.record.state.chats.some(({ resource }) => resource === uri)) return undefined;
      const chat = await storage.read(async (store) => {
        const stored = await store.readChat(uri);
        return stored && LiveChat.load(stored);
      });
      if (!chat) return undefined;
      session.chats.set(uri, chat);
      this.#homes.set(uri, session);
      if (!chat.isIdle) {
        session.isAheadOfStore = true;
        this.#saveSoon(session);
      }
      return session;
    });
  }

  #readSession(uri: string): Promise<LiveSession | undefined> {
    return this.#services.storage.read(async (store) => {
      const data = await store.readSession(uri);
      return data === undefined ? undefined : new LiveSession(this.#services, decodeSession(data), data);
    });
  }

  #committed(session: LiveSession, change: Change): void {
    // A stopped turn's last write changes nothing, and may finish after its session has left memory.
    if (session.isGone) return;
    this.#loaded.set(session.ref.uri, session);
    for (const [uri, chat] of change.chats) {
      if (chat) this.#homes.set(uri, session);
      else this.#removed(session, [uri], false);
    }
    for (const listener of this.#listeners) listener.committed?.(session, change);
    if (session.isAheadOfStore) this.#saveSoon(session);
    else {
      this.#unsaved.delete(session);
      this.#rest(session);
    }
  }

  #removed(session: LiveSession, chats: readonly string[], whole: boolean): void {
    for (const chat of chats) this.#homes.delete(chat);
    for (const listener of this.#listeners) listener.removed?.(session, chats, whole);
  }

  #saveSoon(session: LiveSession): void {
    this.#unsaved.add(session);
    if (this.#cancelSave || this.#closed) return;
    this.#cancelSave = this.#runtime.clock.setTimer(SAVE_DELAY_MS, () => void this.#saveAll());
  }

  async #saveAll(): Promise<void> {
    this.#cancelSave?.();
    this.#cancelSave = undefined;
    const sessions = [...this.#unsaved];
    this.#unsaved.clear();
    await Promise.all(sessions.map((session) => this.save(session)));
  }

  /** Counts what a session no longer needs in memory, and drops whatever is over the limit. */
  #rest(session: LiveSession): void {
    if (this.#users.has(session) || session.isDraft || this.#loaded.get(session.ref.uri) !== session) return;
    let size = session.size;
    for (const chat of session.chats.values()) if (chat.isIdle) size += chat.size;
    this.#idle.set(session, size);
    for (const excess of this.#idle.takeExcess()) this.#evict(excess);
  }

  #evict(session: LiveSession): void {
    for (const [uri, chat] of session.chats) {
      if (!chat.isIdle) continue;
      session.chats.delete(uri);
      this.#homes.delete(uri);
    }
    const isNeeded = session.chats.size > 0 || session.isAheadOfStore || session.record.state.activeClients.length > 0;
    if (isNeeded) return;
    this.#loaded.delete(session.ref.uri);
    // A stopped turn may still hold this object. It must not write over the copy that is read next.
    session.markGone();
  }
}
