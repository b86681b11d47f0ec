import { realpathSync, statSync } from "node:fs";
import { realpath } from "node:fs/promises";
import { join, relative, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import {
  denied,
  describe,
  followLink,
  list,
  namesBelow,
  type Place,
  parseAddress,
  read,
  toRefusal,
  walk,
} from "@ahp/abstractions/internal/folders";
import { clip, invalidOption } from "../support/problems.js";
import type { Workspace } from "../workspace.js";

const DEFAULT_MAX_FILE_BYTES = 8 * 1024 * 1024;

/** A folder answers to the path that it was given by, and to its real path. */
function mountsOf(path: string) {
  const given = resolve(path);
  if (!statSync(given, { throwIfNoEntry: false })?.isDirectory()) {
    throw invalidOption("folders", `${given} is not a directory`);
  }
  const root = realpathSync.native(given);
  return [given, root]
    .map((name) => ({ given, root, uri: pathToFileURL(name).href }))
    .map((mount) => ({ ...mount, address: parseAddress(mount.uri) }));
}

/** Links are followed and letters take the case that they have on the disk. The folder keeps the path it was given by. */
async function canonicalUri(entry: Place, folder: string): Promise<string> {
  // A link that leads out may still be described, so it stands for itself.
  const { path, stats } = await followLink(entry).catch(() => entry);
  const real = stats && !stats.isSymbolicLink() ? await realpath(path) : path;
  return pathToFileURL(join(folder, relative(entry.root, real))).href;
}

/**
 * A workspace of local folders, which clients may read and sessions may work in. The first is the default. No `..` and
 * no link leads out of them. Throws an `AhpError` if one is not a directory.
 *
 * @example
 * createHost({ agents, workspace: folders([process.cwd()]) });
 */
export function folders(
  paths: readonly string[],
  options: {
    /** The most that one `resourceRead` returns. The default is 8 MiB. */
    readonly maxFileBytes?: number;
  } = {},
): Workspace {
  const { maxFileBytes = DEFAULT_MAX_FILE_BYTES } = options;
  if (!(maxFileBytes > 0)) throw invalidOption("maxFileBytes", "must be a positive number");
  const mounts = Array.isArray(paths) ? paths.flatMap(mountsOf) : [];
  const [first] = mounts;
  if (!first) throw invalidOption("folders", "must list at least one folder");

  async function at<T>(uri: string, use: (entry: Place, folder: string) => Promise<T>): Promise<T> {
    try {
      const address = parseAddress(uri);
      // Where folders nest, the innermost goes first, since it may be reached through a link that the outer refuses.
      for (const mount of mounts.toSorted((one, other) => other.address.names.length - one.address.names.length)) {
        const names = namesBelow(mount.address, address);
        if (names) return await use(await walk(mount.root, names, uri), mount.given);
      }
      throw denied(`Not in a folder that this host serves: ${clip(uri)}`);
    } catch (cause) {
      throw toRefusal(cause, clip(uri));
    }
  }

  return {
    defaultDirectory: first.uri,
    read: (params) => at(params.uri, async (entry) => read(await followLink(entry), params, maxFileBytes)),
    list: ({ uri }) => at(uri, async (entry) => ({ entries: await list(await followLink(entry)) })),
    resolve: ({ uri, followSymlinks = true }) =>
      at(uri, async (entry) => describe(followSymlinks ? await followLink(entry) : entry)),
    canonicalUri: (uri) => at(uri, canonicalUri),
  };
}
