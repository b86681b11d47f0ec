import type { BigIntStats } from "node:fs";
import { lstat, realpath } from "node:fs/promises";
import { isAbsolute, join, relative, sep } from "node:path";
import { codeOf, denied } from "./errors.js";

/** A path that is known to be inside a served folder, with no link in any of its parents. */
export interface Place {
  readonly root: string;
  readonly path: string;
  /** What the peer called it. */
  readonly uri: string;
  /** Absent if nothing is there. */
  readonly stats?: BigIntStats;
}

/** Whether `path` is `folder`, or lies in it. */
export function contains(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way !== ".." && !way.startsWith(`..${sep}`) && !isAbsolute(way);
}

/** The facts of the entry itself, even if it is a link. Absent if nothing is there. */
export async function statsOf(path: string): Promise<BigIntStats | undefined> {
  try {
    return await lstat(path, { bigint: true });
  } catch (cause) {
    if (codeOf(cause) === "ENOENT" || codeOf(cause) === "ENOTDIR") return undefined;
    throw cause;
  }
}

/** The entry `name` of `parent`. If it is a link, this is the link itself. */
export async function childOf(parent: Place, name: string): Promise<Place> {
  const path = join(parent.path, name);
  return { ...parent, path, stats: await statsOf(path) };
}

/** A dangling link gets the same answer as one that leads out, so that the peer cannot learn what exists out there. */
export async function followLink(place: Place): Promise<Place> {
  if (!place.stats?.isSymbolicLink()) return place;
  const path = await realpath(place.path).catch(() => undefined);
  if (!path || !contains(place.root, path)) throw denied(`A link leads to nothing in the served folder: ${place.uri}`);
  return { ...place, path, stats: await statsOf(path) };
}

/** Walks down from `root`, checking each link on the way. The last name is not followed. */
export async function walk(root: string, names: readonly string[], uri: string): Promise<Place> {
  // Whoever may write to a folder above this one can swap a parent for a link.
  if ((await realpath(root)) !== root) throw denied(`The served folder has been replaced by a link: ${uri}`);
  let place: Place = { root, uri, path: root, stats: await statsOf(root) };
  for (const name of names) place = await childOf(await followLink(place), name);
  return place;
}
