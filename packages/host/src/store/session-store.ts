/** A session's row in the list. The store orders rows by `modifiedAt` and then by `uri`, both descending. */
export interface StoredSummary {
  readonly uri: string;
  /** Unix milliseconds: a whole number, which may be negative. */
  readonly modifiedAt: number;
  readonly summary: string;
}

/** All that is stored for one chat. */
export interface StoredChat {
  readonly data: string;
  /** The finished turns, oldest first. */
  readonly turns: readonly string[];
  /** What has been appended since the turns were last set, oldest first. It describes the running turn. */
  readonly journal: readonly string[];
}

/** One step of a write. The host writes a session before its chats and values, and a chat before its turns. */
export type StoreChange =
  /** Adds a session, or replaces its row and data. Its chats and values stay. */
  | ({ readonly type: "putSession"; readonly data: string } & StoredSummary)
  /** Removes a session with its chats and values. Does nothing if there is none. */
  | { readonly type: "deleteSession"; readonly uri: string }
  /** Adds a chat, or replaces its data. Its turns and journal stay, and its session never changes. */
  | { readonly type: "putChat"; readonly uri: string; readonly session: string; readonly data: string }
  /** Removes a chat with its turns and journal. Does nothing if there is none. */
  | { readonly type: "deleteChat"; readonly uri: string }
  /** Keeps the first `keep` turns, puts `turns` after them in place of the rest, and empties the journal. */
  | { readonly type: "setTurns"; readonly chat: string; readonly keep: number; readonly turns: readonly string[] }
  | { readonly type: "appendJournal"; readonly chat: string; readonly entries: readonly string[] }
  /** Adds or replaces a value. One that names a session is removed with that session. */
  | { readonly type: "putValue"; readonly key: string; readonly value: string; readonly session?: string };

/**
 * Where a host keeps its sessions. Every `summary`, `data`, turn, entry and value is JSON text that the store gives
 * back exactly and never reads. URIs and keys are well-formed text with no control characters.
 *
 * A method may answer at once or with a promise, and fails by throwing or rejecting; an `AhpError` keeps its problem.
 * The host makes one `write` at a time, but may read meanwhile. It reads only what a client asks for, so opening a store
 * should cost the same however much it holds.
 */
export interface SessionStore {
  /** Up to `limit` rows, newest first, from just past `after`, which need not exist any more. */
  listSessions(page: {
    readonly limit: number;
    readonly after?: Pick<StoredSummary, "modifiedAt" | "uri">;
  }): readonly StoredSummary[] | Promise<readonly StoredSummary[]>;
  /** The session's `data`. */
  readSession(uri: string): string | undefined | Promise<string | undefined>;
  /** The URI of the session that holds this chat. */
  sessionOfChat(uri: string): string | undefined | Promise<string | undefined>;
  readChat(uri: string): StoredChat | undefined | Promise<StoredChat | undefined>;
  readValue(key: string): string | undefined | Promise<string | undefined>;
  /** Makes all the changes, in order, or none. Once it has succeeded they must survive a crash. */
  write(changes: readonly StoreChange[]): void | Promise<void>;
  /** The host calls this last, as it closes. A second call does nothing. */
  close(): void | Promise<void>;
}
