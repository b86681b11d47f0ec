import type { StoreChange } from "@ahp/host";
import type Database from "libsql";

const CHAT_ID = "(SELECT id FROM chats WHERE uri = ?1)";

/**
 * Gives a function that makes one change. A change to a session or chat that is gone does nothing, just as if it had
 * come before the removal, so that it cannot fail the other changes of its write.
 */
export function prepareWrites(db: Database.Database): (change: StoreChange) => unknown {
  const putSession = db.prepare(
    `INSERT INTO sessions (uri, modified_at, summary, data) VALUES (?1, ?2, ?3, ?4)
     ON CONFLICT (uri) DO UPDATE SET modified_at = ?2, summary = ?3, data = ?4`,
  );
  const deleteSession = db.prepare("DELETE FROM sessions WHERE uri = ?");
  const putChat = db.prepare(
    `INSERT INTO chats (uri, session, data) SELECT ?1, uri, ?3 FROM sessions WHERE uri = ?2
     ON CONFLICT (uri) DO UPDATE SET data = ?3`,
  );
  const deleteChat = db.prepare("DELETE FROM chats WHERE uri = ?");
  const cutTurns = db.prepare(`DELETE FROM turns WHERE chat = ${CHAT_ID} AND position >= ?2`);
  const addTurn = db.prepare(
    `INSERT INTO turns (chat, position, turn)
     SELECT id, (SELECT coalesce(max(position) + 1, 0) FROM turns WHERE chat = chats.id), ?2 FROM chats WHERE uri = ?1`,
  );
  const emptyJournal = db.prepare(`DELETE FROM journal WHERE chat = ${CHAT_ID}`);
  const addEntry = db.prepare("INSERT INTO journal (chat, entry) SELECT id, ?2 FROM chats WHERE uri = ?1");
  const putValue = db.prepare(
    `INSERT OR REPLACE INTO named_values (key, session, value)
     SELECT ?1, ?2, ?3 WHERE ?2 IS NULL OR EXISTS (SELECT 1 FROM sessions WHERE uri = ?2)`,
  );

  return (change) => {
    switch (change.type) {
      case "putSession":
        return putSession.run(change.uri, change.modifiedAt, change.summary, change.data);
      case "deleteSession":
        return deleteSession.run(change.uri);
      case "putChat":
        return putChat.run(change.uri, change.session, change.data);
      case "deleteChat":
        return deleteChat.run(change.uri);
      case "setTurns":
        cutTurns.run(change.chat, change.keep);
        for (const turn of change.turns) addTurn.run(change.chat, turn);
        return emptyJournal.run(change.chat);
      case "appendJournal":
        for (const entry of change.entries) addEntry.run(change.chat, entry);
        return;
      case "putValue":
        return putValue.run(change.key, change.session ?? null, change.value);
      default:
        // A newer host may have more kinds of change, and skipping one would lose what it holds.
        throw new Error(
          `this release of @ahp/store-sqlite has no change "${(change satisfies never as StoreChange).type}"`,
        );
    }
  };
}
