import { resolve } from "node:path";
import type { SessionStore, StoreChange } from "@ahp/host";
import { closeDatabase, openDatabase, transact } from "./database.js";
import { invalidPath, openFailure, storeClosed, storeFailure } from "./problems.js";
import { prepareReads } from "./reads.js";
import { prepareWrites } from "./writes.js";

const OPEN_ATTEMPTS = 5;
const LONGEST_PAUSE_MS = 20;

/**
 * Keeps a host's sessions in the SQLite file at `path`, which it creates, with its folders, for its owner alone. The
 * file is locked until the store closes or the process ends.
 *
 * Throws an `AhpError`: `Conflict` if the file is in use, `ValidationFailed` if it is not a store or has a newer format,
 * and `HostError` if it cannot be opened. Later, a write that fails changes nothing; a full disk is `LimitExceeded`.
 *
 * @example
 * const host = createHost({ agents, store: sqliteStore("sessions.db") });
 */
export function sqliteStore(path: string): SessionStore {
  if (typeof path !== "string" || path === "" || path === ":memory:") throw invalidPath();
  const { db, reads, apply } = open(resolve(path));
  let isClosed = false;

  // These errors can reach a client, so they leave out the path.
  const guarded =
    <Input, Output>(verb: string, operation: (input: Input) => Output) =>
    (input: Input): Output => {
      if (isClosed) throw storeClosed();
      try {
        return operation(input);
      } catch (cause) {
        throw storeFailure(`Could not ${verb} the session store`, cause);
      }
    };

  return {
    listSessions: guarded("read", reads.listSessions),
    readSession: guarded("read", reads.readSession),
    sessionOfChat: guarded("read", reads.sessionOfChat),
    readChat: guarded("read", reads.readChat),
    readValue: guarded("read", reads.readValue),
    write: guarded("write to", (changes: readonly StoreChange[]) => transact(db, () => changes.forEach(apply))),
    close() {
      if (isClosed) return;
      isClosed = true;
      closeDatabase(db);
    },
  };
}

function open(path: string, attemptsLeft = OPEN_ATTEMPTS) {
  let db: ReturnType<typeof openDatabase> | undefined;
  try {
    db = openDatabase(path);
    return { db, reads: prepareReads(db), apply: prepareWrites(db) };
  } catch (cause) {
    if (db) closeDatabase(db);
    const failure = openFailure(path, cause);
    if (failure.code !== "Conflict" || attemptsLeft === 1) throw failure;
  }
  // Two processes that start together can each block the other. Both have let go now, and one will come back first.
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, Math.random() * LONGEST_PAUSE_MS);
  return open(path, attemptsLeft - 1);
}
