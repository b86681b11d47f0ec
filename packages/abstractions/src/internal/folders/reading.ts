import { isUtf8 } from "node:buffer";
import { type BigIntStats, constants } from "node:fs";
import { open, readdir, readFile } from "node:fs/promises";
import { buffer } from "node:stream/consumers";
import type { DirectoryEntry, ResourceReadResult, ResourceResolveResult } from "../../generated/index.js";
import { childOf, followLink, type Place } from "./confine.js";
import { invalid, notFound, tooLarge } from "./errors.js";

const READ_FLAGS = constants.O_RDONLY | constants.O_NOFOLLOW;

export const etagOf = ({ ino, size, mtimeNs, ctimeNs }: BigIntStats): string =>
  [ino, size, mtimeNs, ctimeNs].map((part) => part.toString(36)).join("-");

export function existing({ stats, uri }: Place): BigIntStats {
  if (!stats) throw notFound(`No such file or folder: ${uri}`);
  return stats;
}

/** Opening a pipe or a device could wait forever. */
export function regularFile(place: Place): BigIntStats {
  const stats = existing(place);
  if (!stats.isFile()) throw invalid(`Not a regular file: ${place.uri}`);
  return stats;
}

/** Checks a request's count of bytes, which may be absent. */
export function byteCount(name: string, value: unknown): number | undefined {
  if (value == null) return undefined;
  if (typeof value === "number" && Number.isSafeInteger(value) && value >= 0) return value;
  throw invalid(`${name} must be a whole number, 0 or more.`);
}

const overLimit = ({ uri }: Place, maxFileBytes: number) =>
  tooLarge(`${uri} is over ${maxFileBytes} bytes, the most that is read at once (maxFileBytes).`);

export function contentOf(place: Place, maxFileBytes: number): Promise<Buffer> {
  if (regularFile(place).size > maxFileBytes) throw overLimit(place, maxFileBytes);
  return readFile(place.path, { flag: READ_FLAGS });
}

/** Answers `resourceRead`. With a range, `maxFileBytes` limits the range and not the file. */
export async function read(
  place: Place,
  params: { encoding?: unknown; position?: unknown; length?: unknown },
  maxFileBytes: number,
): Promise<ResourceReadResult> {
  const position = byteCount("position", params.position);
  const length = byteCount("length", params.length);
  if (position === undefined && length === undefined)
    return encode(await contentOf(place, maxFileBytes), params.encoding);

  const start = position ?? 0;
  const size = Number(regularFile(place).size);
  const count = Math.max(0, Math.min(length ?? size, size - start));
  if (count > maxFileBytes) throw overLimit(place, maxFileBytes);
  const file = await open(place.path, READ_FLAGS);
  try {
    const range = count ? await buffer(file.createReadStream({ start, end: start + count - 1 })) : Buffer.alloc(0);
    // A range comes out short if the file has just shrunk, and then shows where it now ends.
    return { ...encode(range, params.encoding), size: range.length < count ? start + range.length : size };
  } finally {
    await file.close();
  }
}

/** Bytes that are not UTF-8 go as base64, whatever was asked for. */
function encode(content: Buffer, wanted: unknown): ResourceReadResult {
  const encoding = wanted !== "base64" && isUtf8(content) ? "utf-8" : "base64";
  return { data: content.toString(encoding), encoding };
}

/** Leaves out what could not be read anyway: links that lead out or nowhere, pipes and devices. */
export async function list(folder: Place): Promise<DirectoryEntry[]> {
  const entries: DirectoryEntry[] = [];
  for (const entry of await readdir(folder.path, { withFileTypes: true })) {
    const { name } = entry;
    const kind = entry.isSymbolicLink()
      ? (await followLink(await childOf(folder, name)).catch(() => undefined))?.stats
      : entry;
    if (kind?.isDirectory()) entries.push({ name, type: "directory" });
    else if (kind?.isFile()) entries.push({ name, type: "file" });
  }
  return entries.sort((one, other) => (one.name < other.name ? -1 : 1));
}

export function describe(place: Place): ResourceResolveResult {
  const stats = existing(place);
  const facts = { uri: place.uri, mtime: stats.mtime.toISOString(), ctime: stats.birthtime.toISOString() };
  if (stats.isDirectory()) return { ...facts, type: "directory" };
  if (stats.isSymbolicLink()) return { ...facts, type: "symlink" };
  return { ...facts, type: "file", size: Number(stats.size), etag: etagOf(stats) };
}
