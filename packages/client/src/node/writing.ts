import { randomUUID } from "node:crypto";
import { type BigIntStats, constants } from "node:fs";
import {
  access,
  chmod,
  chown,
  copyFile,
  lstat,
  mkdir,
  open,
  readdir,
  rename,
  rm,
  rmdir,
  writeFile,
} from "node:fs/promises";
import { dirname, join } from "node:path";
import type { HostResourceWriteParams } from "@ahp/abstractions";
import {
  alreadyExists,
  byteCount,
  childOf,
  codeOf,
  contains,
  contentOf,
  denied,
  etagOf,
  existing,
  followLink,
  invalid,
  type Place,
  regularFile,
  stale,
  statsOf,
  tooLarge,
} from "@ahp/abstractions/internal/folders";

const MODES = ["truncate", "append", "insert"];
const PERMISSION_BITS = 0o777;
/** Links can make a small tree unfold into a huge copy. */
const MAX_COPY_ENTRIES = 1_000_000;

export interface WriteRules {
  readonly maxFileBytes: number;
  /** Whether a file's other hard links must keep their content, since one might lie in a read-only folder. */
  readonly sparesHardLinks: boolean;
}

/** A file or a folder to copy, to a path below the copy's top. */
interface CopyStep {
  readonly from: string;
  readonly to: string;
  readonly folderMode?: number;
}

const scratchBeside = (place: Place): string => join(dirname(place.path), `.ahp-${randomUUID()}`);

function decode({ data, encoding, uri }: HostResourceWriteParams): Buffer {
  if (typeof data === "string" && encoding === "utf-8") return Buffer.from(data);
  try {
    // `Buffer.from` would skip what is not base64, and write the rest.
    if (typeof data === "string" && encoding === "base64") return Buffer.from(atob(data), "latin1");
  } catch {
    throw invalid(`The data for ${uri} is not base64.`);
  }
  throw invalid(`A write to ${uri} needs data, and an encoding of utf-8 or base64.`);
}

export async function write(place: Place, params: HostResourceWriteParams, rules: WriteRules): Promise<void> {
  const mode = params.mode ?? "truncate";
  const position = byteCount("position", params.position) ?? 0;
  if (!MODES.includes(mode)) throw invalid(`mode must be one of ${MODES.join(", ")}.`);
  const data = decode(params);
  if (params.createOnly && place.stats) throw alreadyExists(`Already exists: ${place.uri}`);
  if (typeof params.ifMatch === "string" && (!place.stats || etagOf(place.stats) !== params.ifMatch)) {
    throw stale(`${place.uri} has changed since it had that etag.`);
  }
  if (!place.stats) return writeFile(place.path, data, { flag: "wx" });

  const permissions = Number(regularFile(place).mode) & PERMISSION_BITS;
  if (mode === "append" && position === 0 && mayChangeInPlace(place.stats, rules)) {
    return writeFile(place.path, data, { flag: constants.O_WRONLY | constants.O_APPEND | constants.O_NOFOLLOW });
  }
  // A rename would get round the file's own permissions.
  await access(place.path, constants.W_OK);
  const old = mode === "truncate" && position === 0 ? Buffer.alloc(0) : await contentOf(place, rules.maxFileBytes);
  const cut = mode === "append" ? Math.max(0, old.length - position) : position;
  const pieces = [old.subarray(0, cut), data, old.subarray(mode === "truncate" ? old.length : cut)];
  await buildThenReplace(place, rules, async (scratch) => {
    await writeFile(scratch, pieces, { flag: "wx", mode: permissions });
    await chmod(scratch, permissions);
  });
}

const mayChangeInPlace = ({ nlink }: BigIntStats, { sparesHardLinks }: WriteRules): boolean =>
  !sparesHardLinks || nlink === 1n;

export async function remove(place: Place, recursive: boolean): Promise<void> {
  if (existing(place).isDirectory() && !recursive) await rmdir(place.path);
  else await rm(place.path, { recursive });
}

/** Links are copied as what they lead to, so a copy holds none. */
export async function copy(
  source: Place,
  destination: Place,
  rules: WriteRules,
  failIfExists?: boolean,
): Promise<void> {
  if (!checkTransfer(source, destination, failIfExists)) return;
  const steps = await planCopy(source);
  await buildThenReplace(destination, rules, async (scratch) => {
    for (const { from, to, folderMode } of steps) {
      if (folderMode === undefined) await copyFile(from, join(scratch, to), constants.COPYFILE_EXCL);
      else await mkdir(join(scratch, to), { mode: folderMode | 0o700 });
    }
  });
}

export async function move(source: Place, destination: Place, failIfExists?: boolean): Promise<void> {
  if (!checkTransfer(source, destination, failIfExists)) return;
  const isSameFile = source.stats?.ino === destination.stats?.ino && source.stats?.dev === destination.stats?.dev;
  if (!isSameFile) return replace(source.path, destination, source.stats?.isDirectory());
  // The names are two hard links, which a rename leaves as they are, or one name in two spellings, where case is
  // ignored. Once the source is set aside, the destination is still there only in the first case.
  const aside = scratchBeside(source);
  await rename(source.path, aside);
  await ((await statsOf(destination.path)) ? rm(aside) : rename(aside, destination.path));
}

/** Whether there is anything to do. */
function checkTransfer(source: Place, destination: Place, failIfExists?: boolean): boolean {
  existing(source);
  if (failIfExists && destination.stats) throw alreadyExists(`Already exists: ${destination.uri}`);
  if (source.path === destination.path) return false;
  if (contains(source.path, destination.path) || contains(destination.path, source.path)) {
    throw invalid(`One of ${source.uri} and ${destination.uri} is inside the other.`);
  }
  return true;
}

/** The whole tree is checked before any of it is copied. Parents come before their children. */
async function planCopy(source: Place): Promise<CopyStep[]> {
  const steps: CopyStep[] = [];
  async function visit(entry: Place, to: string, parents: readonly string[]): Promise<void> {
    if (steps.length >= MAX_COPY_ENTRIES)
      throw tooLarge(`${source.uri} holds over ${MAX_COPY_ENTRIES} files and folders.`);
    const from = await followLink(entry);
    if (!from.stats?.isDirectory()) {
      regularFile(from);
      steps.push({ from: from.path, to });
      return;
    }
    if (parents.includes(from.path)) throw invalid(`Links go round in a circle in ${from.uri}`);
    steps.push({ from: from.path, to, folderMode: Number(from.stats.mode) });
    for (const name of await readdir(from.path)) {
      await visit(await childOf(from, name), join(to, name), [...parents, from.path]);
    }
  }
  await visit(source, "", []);
  return steps;
}

/** What is at `destination` stays whole until its successor is complete. A file that replaces a file keeps its owner. */
async function buildThenReplace(
  destination: Place,
  rules: WriteRules,
  build: (scratch: string) => Promise<void>,
): Promise<void> {
  const scratch = scratchBeside(destination);
  const old = destination.stats;
  try {
    await build(scratch);
    const built = await lstat(scratch, { bigint: true });
    if (!old?.isFile() || !built.isFile() || (await giveOwner(scratch, built, old))) {
      return await replace(scratch, destination, built.isDirectory());
    }
    // Only root may give a file away. Anyone else keeps its owner by writing into the file itself.
    if (mayChangeInPlace(old, rules)) await pour(scratch, destination.path);
    else throw denied(`${destination.uri} has another owner and other hard links, so it can't be replaced.`);
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}

/** Gives `path` the owner and group in `wanted`. Returns false if the system doesn't allow that. */
async function giveOwner(path: string, current: BigIntStats, wanted: BigIntStats): Promise<boolean> {
  if (current.uid === wanted.uid && current.gid === wanted.gid) return true;
  try {
    await chown(path, Number(wanted.uid), Number(wanted.gid));
    return true;
  } catch (cause) {
    // EINVAL is for an owner that this container has no id for.
    if (codeOf(cause) === "EPERM" || codeOf(cause) === "EINVAL") return false;
    throw cause;
  }
}

/** Puts one file's content into another, which is cut short only once the first is open. */
async function pour(from: string, to: string): Promise<void> {
  const source = await open(from);
  try {
    await writeFile(to, source.createReadStream(), {
      flag: constants.O_WRONLY | constants.O_TRUNC | constants.O_NOFOLLOW,
    });
  } finally {
    await source.close();
  }
}

/** A rename replaces only a file by a file. Anything else is first set aside, and put back if the rename fails. */
async function replace(path: string, destination: Place, isDirectory?: boolean): Promise<void> {
  if (!destination.stats || !(isDirectory || destination.stats.isDirectory())) return rename(path, destination.path);
  const aside = scratchBeside(destination);
  await rename(destination.path, aside);
  try {
    await rename(path, destination.path);
  } catch (cause) {
    await rename(aside, destination.path);
    throw cause;
  }
  await rm(aside, { recursive: true });
}
