import { isUtf8 } from "node:buffer";
import { type BigIntStats, constants } from "node:fs";
import { readdir, readFile } from "node:fs/promises";
import type { DirectoryEntry, ResourceReadResult, ResourceResolveResult } from "@ahp/abstractions";
import { childOf, followLink, type Place } from "./confine.js";
import { invalid, notFound, tooLarge } from "./errors.js";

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

export function contentOf(place: Place, maxFileBytes: number): Promise<Buffer> {
  if (regularFile(place).size > maxFileBytes) {
    throw tooLarge(`${place.uri} is over ${maxFileBytes} bytes, the client's maxFileBytes.`);
  }
  return readFile(place.path, { flag: constants.O_RDONLY | constants.O_NOFOLLOW });
}

/** Bytes that are not UTF-8 go as base64, whatever was asked for. */
export function encode(content: Buffer, wish: unknown): ResourceReadResult {
  const encoding = wish !== "base64" && isUtf8(content) ? "utf-8" : "base64";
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
