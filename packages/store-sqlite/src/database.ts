import { chmodSync, mkdirSync, realpathSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import Database from "libsql";
import { readFormat, upgradeFormat } from "./format.js";
import { notAStore } from "./problems.js";

const OWNER_ONLY = 0o600;
/** After one large write, the write-ahead log shrinks back to this size. */
const LOG_BYTES = 8 * 2 ** 20;

/**
 * Opens or creates a store's file, as the schema `store`, and holds its lock until `closeDatabase`. The lock is the
 * operating system's, so it also ends with the process.
 *
 * The file is attached to an empty database because libsql's `close()` keeps a main file open, and locked, until every
 * prepared statement has been garbage collected. Detaching closes it at once.
 */
export function openDatabase(givenPath: string): Database.Database {
  const path = ensureFile(givenPath);
  const db = new Database(":memory:");
  try {
    db.exec("PRAGMA locking_mode = EXCLUSIVE; PRAGMA foreign_keys = ON; PRAGMA temp_store = MEMORY");
    db.prepare("ATTACH ? AS store").run(path);
  } catch (error) {
    db.close();
    throw error;
  }
  try {
    const format = readFormat(db, path);
    for (const file of [path, `${path}-wal`]) restrictToOwner(file);
    db.exec(`PRAGMA store.journal_mode = WAL; PRAGMA store.journal_size_limit = ${LOG_BYTES}`);
    // Only with `fullfsync` does macOS wait for the disk itself.
    db.exec("PRAGMA store.synchronous = FULL; PRAGMA fullfsync = ON");
    transact(db, () => upgradeFormat(db, format));
    return db;
  } catch (error) {
    closeDatabase(db);
    throw error;
  }
}

export function closeDatabase(db: Database.Database): void {
  try {
    db.exec("DETACH store");
  } finally {
    db.close();
  }
}

/** Used in place of libsql's `transaction`, which hides a disk's error behind that of its own needless rollback. */
export function transact(db: Database.Database, work: () => void): void {
  try {
    db.exec("BEGIN IMMEDIATE");
    work();
    db.exec("COMMIT");
  } finally {
    if (db.inTransaction) db.exec("ROLLBACK");
  }
}

/**
 * Creates the file if there is none, and gives its real path. It never opens an existing one: on POSIX, closing any
 * descriptor of a file drops this process's lock on it, which another store here may be holding.
 */
function ensureFile(path: string): string {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  try {
    writeFileSync(path, "", { flag: "wx", mode: OWNER_ONLY });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
  }
  if (!statSync(path).isFile()) throw notAStore(path);
  return realpathSync(path);
}

/** A copied or restored file is often readable by all. One that belongs to another user is left as that user set it. */
function restrictToOwner(path: string): void {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (stats && stats.uid === process.geteuid?.() && stats.mode & 0o077) chmodSync(path, stats.mode & OWNER_ONLY);
}
