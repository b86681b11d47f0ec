import type { StoredChat, StoredSummary } from "@ahp/host";
import type Database from "libsql";

type Position = Pick<StoredSummary, "modifiedAt" | "uri">;

const SUMMARIES = "SELECT uri, modified_at AS modifiedAt, summary FROM sessions";
const NEWEST_FIRST = "ORDER BY modified_at DESC, uri DESC LIMIT ?";

/**
 * The store's queries. Each goes through an index, so none has to pass over other sessions.
 *
 * All use `all`, even for one row: once libsql's `get` has failed, it ignores the arguments of its next call.
 */
export function prepareReads(db: Database.Database) {
  const lookUp = (sql: string) => {
    const statement = db.prepare(sql).pluck();
    return (key: string) => statement.all(key)[0] as string | undefined;
  };
  const firstPage = db.prepare(`${SUMMARIES} ${NEWEST_FIRST}`);
  const laterPage = db.prepare(`${SUMMARIES} WHERE (modified_at, uri) < (?, ?) ${NEWEST_FIRST}`);
  const chat = db.prepare("SELECT id, data FROM chats WHERE uri = ?").raw();
  const turns = db.prepare("SELECT turn FROM turns WHERE chat = ? ORDER BY position").pluck();
  const journal = db.prepare("SELECT entry FROM journal WHERE chat = ? ORDER BY id").pluck();

  return {
    listSessions({ limit, after }: { limit: number; after?: Position }): StoredSummary[] {
      const count = Math.min(limit, Number.MAX_SAFE_INTEGER);
      return (after ? laterPage.all(after.modifiedAt, after.uri, count) : firstPage.all(count)) as StoredSummary[];
    },
    readSession: lookUp("SELECT data FROM sessions WHERE uri = ?"),
    sessionOfChat: lookUp("SELECT session FROM chats WHERE uri = ?"),
    readValue: lookUp("SELECT value FROM named_values WHERE key = ?"),
    readChat(uri: string): StoredChat | undefined {
      const row = chat.all(uri)[0] as [id: number, data: string] | undefined;
      return row && { data: row[1], turns: turns.all(row[0]) as string[], journal: journal.all(row[0]) as string[] };
    },
  };
}
