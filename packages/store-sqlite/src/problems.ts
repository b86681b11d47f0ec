import { AhpError, type ProblemCode, problem } from "@ahp/abstractions";

const failure = (code: ProblemCode, detail: string, remedy: string, cause?: unknown): AhpError =>
  new AhpError(problem(code, detail, { remedy }), { cause });

export const invalidPath = (): AhpError =>
  failure(
    "ValidationFailed",
    "sqliteStore needs the path of a file.",
    "To keep sessions in memory, leave out the host's store option.",
  );

export const notAStore = (path: string, cause?: unknown): AhpError =>
  failure(
    "ValidationFailed",
    `${path} is not a session store.`,
    "Give the path of a store, or of a file that does not exist yet.",
    cause,
  );

export const newerFormat = (path: string, found: number, known: number): AhpError =>
  failure(
    "ValidationFailed",
    `The session store ${path} has format ${found}, and this release reads formats up to ${known}.`,
    "Upgrade @ahp/store-sqlite and @ahp/host.",
  );

export const storeClosed = (): AhpError =>
  failure("HostError", "The session store is closed.", "Call sqliteStore again for each host.");

/** The primary result codes of https://sqlite.org/rescode.html that have a remedy of their own. */
const SQLITE = { BUSY: 5, CORRUPT: 11, FULL: 13, TOOBIG: 18, NOTADB: 26 };

/** An extended result code holds the primary one in its lowest byte. */
const resultCode = (error: unknown): number | undefined =>
  error instanceof Error && "rawCode" in error ? Number(error.rawCode) & 0xff : undefined;

const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** Explains why a file could not be opened. Only the host's operator sees this, so it names the path. */
export function openFailure(path: string, cause: unknown): AhpError {
  if (AhpError.is(cause)) return cause;
  switch (resultCode(cause)) {
    case SQLITE.NOTADB:
      return notAStore(path, cause);
    case SQLITE.BUSY:
      return failure(
        "Conflict",
        `The session store ${path} is in use.`,
        "Stop the host or program that has it open, or give this host a file of its own.",
        cause,
      );
    default:
      return storeFailure(`Could not open the session store ${path}`, cause);
  }
}

/** Explains a failure of the file or its disk. `headline` says what could not be done. */
export function storeFailure(headline: string, cause: unknown): AhpError {
  const detail = `${headline}: ${messageOf(cause)}.`;
  switch (resultCode(cause)) {
    case SQLITE.FULL:
      return failure("LimitExceeded", detail, "Free some space on the host's disk, and try again.", cause);
    case SQLITE.TOOBIG:
      return failure("LimitExceeded", detail, "Keep each message and turn under 1 GB.", cause);
    case SQLITE.CORRUPT:
      return failure("HostError", detail, "Restore the store's file from a backup.", cause);
    default:
      return failure("HostError", detail, "Check the host's disk, its quota, and the file's permissions.", cause);
  }
}
