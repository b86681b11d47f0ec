import { constants, type Stats } from "node:fs";
import { open, readdir, stat } from "node:fs/promises";
import { basename, join } from "node:path";
import { type Entry, parseEntry } from "./entry.js";
import type { Registry } from "./registries.js";

const MAX_FILE_BYTES = 2 ** 20;
const UNTRUSTED = "another user owns it or may write to it";
export const NOT_RUNNING = "its process has ended";

export interface Listing {
  /** Editors first, then by registry, then the newest first. */
  readonly entries: Entry[];
  /** The files and folders that were passed over. */
  readonly skipped: Skipped[];
}

export interface Skipped {
  readonly path: string;
  readonly reason: string;
}

/** Reads the running hosts out of these registries. It never rejects, and writes nothing. */
export async function readRegistries(registries: readonly Registry[]): Promise<Listing> {
  const skipped: Skipped[] = [];
  const byIdentity = new Map<string, Entry>();
  for (const registry of registries) {
    for (const entry of await readRegistry(registry, skipped)) {
      if (!byIdentity.has(entry.identity)) byIdentity.set(entry.identity, entry);
    }
  }
  return { entries: [...byIdentity.values()].sort((a, b) => Number(b.isEditor) - Number(a.isEditor)), skipped };
}

/** The entries that have files of their own, and then those of the list that older builds of VS Code kept. */
async function readRegistry(registry: Registry, skipped: Skipped[]): Promise<Entry[]> {
  /** Gives what `read` finds at `path`. A failure is noted instead, unless there is simply nothing there. */
  async function attempt<T>(path: string, read: (path: string) => Promise<T | string>): Promise<T | undefined> {
    const found = await read(path).catch(({ code }: NodeJS.ErrnoException) =>
      code === "ENOENT" ? undefined : `it can't be read (${code})`,
    );
    if (typeof found !== "string") return found;
    skipped.push({ path, reason: found });
    return undefined;
  }

  const names = await attempt(registry.folder, listFolder);
  if (!names) return [];
  const entries = join(registry.folder, "entries");
  const files: { entry: Entry; modifiedMs: number }[] = [];
  for (const name of (await attempt(entries, listFolder)) ?? []) {
    const file =
      name.endsWith(".json") && (await attempt(join(entries, name), (path) => readEntryFile(path, registry)));
    if (file) files.push(file);
  }
  const found = files.sort((a, b) => b.modifiedMs - a.modifiedMs).map(({ entry }) => entry);

  const oldList = join(registry.folder, "metadata.json");
  for (const json of (registry.product && (await attempt(oldList, readList))) || []) {
    const entry = await attempt(oldList, () => liveEntry(json, registry));
    if (entry) found.push(entry);
  }
  return found;
}

/** Windows has no owner or mode to compare. There, the folder's access list keeps other users out. */
const isForeign = ({ uid }: Stats): boolean => process.geteuid !== undefined && uid !== process.geteuid();

/** Whether only this user can have written it. */
export const isTrusted = (stats: Stats): boolean =>
  !process.geteuid || (!isForeign(stats) && (stats.mode & (constants.S_IWGRP | constants.S_IWOTH)) === 0);

async function listFolder(path: string): Promise<string[] | string> {
  return isTrusted(await stat(path)) ? readdir(path) : UNTRUSTED;
}

async function readEntryFile(path: string, registry: Registry) {
  const file = await readJson(path);
  if (typeof file === "string") return file;
  const entry = await liveEntry(file.json, registry);
  if (typeof entry === "string") return entry;
  if (entry.identity !== basename(path, ".json")) return "its name is not the hash of its type, pid and instanceId";
  return { entry, modifiedMs: file.modifiedMs };
}

async function readList(path: string): Promise<unknown[] | string> {
  const file = await readJson(path);
  if (typeof file === "string") return file;
  return Array.isArray(file.json) ? file.json : "it is not a list";
}

async function readJson(path: string): Promise<{ json: unknown; modifiedMs: number } | string> {
  // Opening a FIFO would otherwise wait for a writer. The checks are made on the open file, so it can't be swapped.
  const file = await open(path, constants.O_RDONLY | constants.O_NONBLOCK);
  try {
    const stats = await file.stat();
    if (!stats.isFile()) return "it is not a file";
    if (!isTrusted(stats)) return UNTRUSTED;
    if (stats.size > MAX_FILE_BYTES) return `it is over ${MAX_FILE_BYTES} bytes`;
    return { json: JSON.parse(new TextDecoder().decode(await file.readFile())), modifiedMs: stats.mtimeMs };
  } catch (error) {
    // The parser's own message quotes the file, and so the token.
    if (error instanceof SyntaxError) return "it is not JSON in UTF-8";
    throw error;
  } finally {
    await file.close();
  }
}

async function liveEntry(json: unknown, registry: Registry): Promise<Entry | string> {
  const entry = parseEntry(json, registry);
  if (typeof entry === "string") return entry;
  if (!isRunning(entry.pid)) return NOT_RUNNING;
  // Sockets lie in the shared temporary folder, where anyone can take the name of one that is gone.
  const socket = entry.socketPath && process.geteuid && (await stat(entry.socketPath).catch(() => undefined));
  return socket && isForeign(socket) ? "another user owns its socket" : entry;
}

function isRunning(pid: number): boolean {
  try {
    // Signal 0 is never delivered. It only asks whether the process exists.
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== "ESRCH";
  }
}
