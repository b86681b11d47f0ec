import { realpath } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import {
  type Address,
  contains,
  denied,
  followLink,
  namesBelow,
  type Place,
  parseAddress,
  statsOf,
  walk,
} from "@ahp/abstractions/internal/folders";

/** A served folder. */
export interface Mount {
  readonly address: Address;
  /** With no link in it. */
  readonly root: string;
  readonly writable: boolean;
  readonly maxFileBytes: number;
}

/** The mount that serves a URI, and the names that lead down from it. Where URIs nest, the innermost decides. */
export function mountOf(mounts: ReadonlySet<Mount>, uri: string): { mount: Mount; names: readonly string[] } {
  const address = parseAddress(uri);
  let found: { mount: Mount; names: readonly string[] } | undefined;
  for (const mount of mounts) {
    const names = namesBelow(mount.address, address);
    if (names && (!found || names.length < found.names.length)) found = { mount, names };
  }
  if (!found) throw denied(`Not in a folder that this client serves: ${uri}`);
  return found;
}

/** What a URI names. If that is a link, this is the link itself. */
export function entryAt(mounts: ReadonlySet<Mount>, uri: string): Promise<Place> {
  const { mount, names } = mountOf(mounts, uri);
  return walk(mount.root, names, uri);
}

/** What a URI leads to, for reading. */
export const placeToRead = async (mounts: ReadonlySet<Mount>, uri: string): Promise<Place> =>
  followLink(await entryAt(mounts, uri));

/** What a URI leads to, if the host may write there. */
export async function placeToWrite(mounts: ReadonlySet<Mount>, uri: string): Promise<Place> {
  if (!mountOf(mounts, uri).mount.writable) throw readOnly(uri);
  const place = await placeToRead(mounts, uri);
  if (isReadOnly(mounts, await pathOnDisk(place.path))) throw readOnly(uri);
  return place;
}

/** What a URI names, if the host may remove or replace it with all that it holds. */
export async function entryToReplace(mounts: ReadonlySet<Mount>, uri: string): Promise<Place> {
  if (!mountOf(mounts, uri).mount.writable) throw readOnly(uri);
  const place = await entryAt(mounts, uri);
  const path = await pathOnDisk(place.path);
  if (isReadOnly(mounts, path)) throw readOnly(uri);
  if (path === place.root) throw denied(`The served folder itself cannot be removed or replaced: ${uri}`);
  const address = parseAddress(uri);
  const isBelow = (mount: Mount) => contains(path, mount.root) || namesBelow(address, mount.address);
  if ([...mounts].some((mount) => !mount.writable && isBelow(mount))) {
    throw denied(`${uri} holds a folder that this client serves read-only.`);
  }
  return place;
}

const readOnly = (uri: string) => denied(`This client serves ${uri} read-only.`);

/** A link, or the URI of an outer folder, can lead into a read-only one. So the innermost folder on disk decides too. */
function isReadOnly(mounts: ReadonlySet<Mount>, path: string): boolean {
  const around = [...mounts].filter(({ root }) => contains(root, path));
  const depth = Math.max(...around.map(({ root }) => root.length));
  return !around.some(({ root, writable }) => writable && root.length === depth);
}

/** A path as the disk spells it, since a system that ignores case has many names for one folder. A last link stays. */
async function pathOnDisk(path: string): Promise<string> {
  const stats = await statsOf(path);
  if (stats && !stats.isSymbolicLink()) return realpath(path);
  const parent = dirname(path);
  return parent === path ? path : join(await pathOnDisk(parent), basename(path));
}
