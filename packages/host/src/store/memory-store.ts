import type { SessionStore, StoreChange, StoredSummary } from "./session-store.js";

interface Session {
  row: StoredSummary;
  data: string;
  readonly chats: Set<string>;
  readonly keys: Set<string>;
}

interface Chat {
  readonly session: string;
  data: string;
  turns: string[];
  journal: string[];
}

type Position = Pick<StoredSummary, "modifiedAt" | "uri">;

const newestFirst = (a: Position, b: Position): number =>
  b.modifiedAt - a.modifiedAt || Number(a.uri < b.uri) - Number(a.uri > b.uri);

/**
 * The default store, which lasts as long as the process and has no limit on its size. Closing it loses nothing, so a
 * test can restart a host by giving the same store to a new one.
 */
export function memoryStore(): SessionStore {
  const sessions = new Map<string, Session>();
  const chats = new Map<string, Chat>();
  const values = new Map<string, string>();
  let sorted: StoredSummary[] | undefined;

  function deleteSession(uri: string): void {
    for (const chat of sessions.get(uri)?.chats ?? []) chats.delete(chat);
    for (const key of sessions.get(uri)?.keys ?? []) values.delete(key);
    sessions.delete(uri);
  }

  function apply(change: StoreChange): void {
    switch (change.type) {
      case "putSession": {
        const { uri, modifiedAt, summary, data } = change;
        const row = { uri, modifiedAt, summary };
        sessions.set(uri, { chats: new Set(), keys: new Set(), ...sessions.get(uri), row, data });
        sorted = undefined;
        break;
      }
      case "deleteSession":
        deleteSession(change.uri);
        sorted = undefined;
        break;
      case "putChat": {
        const { uri, session, data } = change;
        if (!sessions.has(session)) break;
        chats.set(uri, { session, turns: [], journal: [], ...chats.get(uri), data });
        sessions.get(session)?.chats.add(uri);
        break;
      }
      case "deleteChat":
        sessions.get(chats.get(change.uri)?.session ?? "")?.chats.delete(change.uri);
        chats.delete(change.uri);
        break;
      case "setTurns": {
        const chat = chats.get(change.chat);
        if (chat) Object.assign(chat, { turns: chat.turns.slice(0, change.keep).concat(change.turns), journal: [] });
        break;
      }
      case "appendJournal":
        for (const entry of change.entries) chats.get(change.chat)?.journal.push(entry);
        break;
      case "putValue":
        if (change.session !== undefined && !sessions.has(change.session)) break;
        values.set(change.key, change.value);
        if (change.session !== undefined) sessions.get(change.session)?.keys.add(change.key);
        break;
    }
  }

  return {
    listSessions({ limit, after }) {
      sorted ??= [...sessions.values()].map(({ row }) => row).sort(newestFirst);
      const start = after ? sorted.findIndex((row) => newestFirst(after, row) < 0) : 0;
      return start < 0 ? [] : sorted.slice(start, start + limit);
    },
    readSession: (uri) => sessions.get(uri)?.data,
    sessionOfChat: (uri) => chats.get(uri)?.session,
    readChat(uri) {
      const chat = chats.get(uri);
      return chat && { data: chat.data, turns: [...chat.turns], journal: [...chat.journal] };
    },
    readValue: (key) => values.get(key),
    write(changes) {
      for (const change of changes) apply(change);
    },
    close() {},
  };
}
