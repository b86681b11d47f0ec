import { type FileEdit, type FileEditSide, fail, ok, type Problem, problem, type Result } from "@ahp/abstractions";
import type { HostConnection } from "../connection/types.js";
import { readBytes } from "../resources/files.js";
import { contextOf } from "../support/context.js";
import type { WaitOptions } from "../support/options.js";
import { invalidAmount, malformed } from "../support/problems.js";

/** Both sides of one file's change. A new file has no `before`, and a deleted one no `after`. */
export interface FileChange {
  uri: string;
  before?: string;
  after?: string;
  /** A side is not UTF-8 text, so both are left out. */
  binary?: true;
  /** Where the file was, if it has been moved. */
  previousUri?: string;
  /** Why the host would not give its content, so both sides are left out. Only with `allowUnreadable`. */
  unreadable?: Problem;
}

export interface ReadChangesOptions extends WaitOptions {
  /** The most content to read in all. Past it the call gives `LimitExceeded`. Default 64 MiB. */
  maxBytes?: number;
}

/** Reads content by its reference, and counts it against one limit. */
export type ContentReader = (content: FileEditSide["content"] | undefined) => Promise<Result<Uint8Array>>;

/** Enough to hide a slow link's round trips, and few enough that a large changeset does not flood the host. */
const FILES_AT_ONCE = 8;

export function contentReader(
  host: HostConnection,
  { maxBytes = 67_108_864, signal, timeoutMs }: ReadChangesOptions = {},
): ContentReader {
  let room = maxBytes;
  const tooMuch = () =>
    problem("LimitExceeded", `The content is over ${maxBytes} bytes.`, { remedy: "Raise maxBytes, or read less." });
  return async (content) => {
    const invalid = invalidAmount("maxBytes", maxBytes);
    if (invalid) return fail(invalid);
    if (typeof content?.uri !== "string") return fail(malformed("a reference to content with no URI"));
    if ((content.sizeHint ?? 0) > room) return fail(tooMuch());
    const read = await readBytes(host, content.uri, { signal, timeoutMs });
    if (!read.ok) return read;
    room -= read.value.length;
    return room < 0 ? fail(tooMuch()) : read;
  };
}

/** Nothing, if the bytes are not text. Like Git, this takes a NUL to mean that they are not. */
export function textOf(bytes: Uint8Array): string | undefined {
  try {
    return bytes.includes(0) ? undefined : new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    return undefined;
  }
}

export const uriOf = (edit: FileEdit | undefined): string | undefined => (edit?.after ?? edit?.before)?.uri;

async function readEdit(
  host: HostConnection,
  edit: FileEdit,
  read: ContentReader,
  allowUnreadable: boolean,
): Promise<Result<FileChange>> {
  const uri = uriOf(edit);
  if (typeof uri !== "string") return fail(malformed("an edit that names no file"));
  const previousUri = edit.before?.uri;
  const file = typeof previousUri === "string" && previousUri !== uri ? { uri, previousUri } : { uri };
  const change: FileChange = { ...file };
  for (const side of ["before", "after"] as const) {
    if (!edit[side]) continue;
    const bytes = await read(edit[side].content);
    if (!bytes.ok) {
      // Only the host's refusal is about this file. A lost connection or a limit would spoil the others too.
      if (allowUnreadable && bytes.problem.rpc) return ok({ ...file, unreadable: bytes.problem });
      return fail({ ...bytes.problem, detail: `Cannot read ${contextOf(host).quote(uri)}. ${bytes.problem.detail}` });
    }
    change[side] = textOf(bytes.value);
    if (change[side] === undefined) return ok({ ...file, binary: true });
  }
  return ok(change);
}

/** In the order given. By default one side that cannot be read fails them all, so that a part never passes for the whole. */
export async function readEdits(
  host: HostConnection,
  edits: readonly FileEdit[],
  read: ContentReader,
  allowUnreadable = false,
): Promise<Result<FileChange[]>> {
  const changes: FileChange[] = [];
  for (let start = 0; start < edits.length; start += FILES_AT_ONCE) {
    const batch = edits.slice(start, start + FILES_AT_ONCE).map((edit) => readEdit(host, edit, read, allowUnreadable));
    for (const change of await Promise.all(batch)) {
      if (!change.ok) return change;
      changes.push(change.value);
    }
  }
  return ok(changes);
}
