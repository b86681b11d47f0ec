import { statSync } from "node:fs";
import type Database from "libsql";
import { newerFormat, notAStore } from "./problems.js";

/** "AHPS" in ASCII. SQLite keeps it in the file's header, to tell one program's files from another's. */
const APPLICATION_ID = 0x41_48_50_53;

/**
 * Step N takes a file from format N to format N + 1, and an empty file has format 0. Users' files were made by these
 * steps, so add a step rather than edit one. `docs/store-sqlite.md` describes the result.
 */
const UPGRADES = [
  `CREATE TABLE store.sessions (
     uri TEXT PRIMARY KEY,
     modified_at INTEGER NOT NULL,
     summary TEXT NOT NULL,
     data TEXT NOT NULL
   ) STRICT;
   CREATE INDEX store.sessions_by_time ON sessions (modified_at, uri);

   CREATE TABLE store.chats (
     id INTEGER PRIMARY KEY,
     uri TEXT NOT NULL UNIQUE,
     session TEXT NOT NULL REFERENCES sessions ON DELETE CASCADE,
     data TEXT NOT NULL
   ) STRICT;
   CREATE INDEX store.chats_by_session ON chats (session);

   CREATE TABLE store.turns (
     chat INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE,
     position INTEGER NOT NULL,
     turn TEXT NOT NULL,
     PRIMARY KEY (chat, position)
   ) STRICT;

   CREATE TABLE store.journal (
     id INTEGER PRIMARY KEY,
     chat INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE,
     entry TEXT NOT NULL
   ) STRICT;
   CREATE INDEX store.journal_by_chat ON journal (chat);

   CREATE TABLE store.named_values (
     key TEXT PRIMARY KEY,
     session TEXT REFERENCES sessions ON DELETE CASCADE,
     value TEXT NOT NULL
   ) STRICT;
   CREATE INDEX store.named_values_by_session ON named_values (session);`,
];

/** Gives the file's format, and throws if it is not ours or is too new. It writes nothing. */
export function readFormat(db: Database.Database, path: string): number {
  const numberFrom = (sql: string) => (db.prepare(sql).raw().get() as [number])[0];
  const application = numberFrom("PRAGMA store.application_id");
  const format = numberFrom("PRAGMA store.user_version");
  if (application === APPLICATION_ID && format > UPGRADES.length) throw newerFormat(path, format, UPGRADES.length);
  if (application === APPLICATION_ID && format > 0) return format;

  // A database with nothing in it is what a crash during the first start leaves.
  const isBlank = application === 0 && format === 0 && numberFrom("SELECT count(*) FROM store.sqlite_schema") === 0;
  // SQLite takes any file of one byte for an empty database.
  if (!isBlank || statSync(path).size === 1) throw notAStore(path);
  return 0;
}

/** Brings the file up to the newest format. The caller's transaction makes that all or nothing. */
export function upgradeFormat(db: Database.Database, format: number): void {
  if (format === UPGRADES.length) return;
  for (const step of UPGRADES.slice(format)) db.exec(step);
  db.exec(`PRAGMA store.application_id = ${APPLICATION_ID}; PRAGMA store.user_version = ${UPGRADES.length}`);
}
