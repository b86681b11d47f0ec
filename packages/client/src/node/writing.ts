import { randomUUID } from "node:crypto";
import { constants } from "node:fs";
import { access, chmod, copyFile, lstat, mkdir, readdir, rename, rm, rmdir, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { HostResourceWriteParams } from "@ahp/abstractions";
import { childOf, contains, followLink, type Place } from "./confine.js";
import { alreadyExists, denied, invalid, stale } from "./errors.js";
import { contentOf, etagOf, existing, regularFile } from "./reading.js";

const MODES = ["truncate", "append", "insert"];
const PERMISSION_BITS = 0o777;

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

export async function write(place: Place, params: HostResourceWriteParams, maxFileBytes: number): Promise<void> {
  const mode = params.mode ?? "truncate";
  const position = params.position ?? 0;
  if (!MODES.includes(mode)) throw invalid(`mode must be one of ${MODES.join(", ")}.`);
  if (!Number.isSafeInteger(position) || position < 0) throw invalid("position must be a whole number, 0 or more.");
  const data = decode(params);
  if (params.createOnly && place.stats) throw alreadyExists(`Already exists: ${place.uri}`);
  if (typeof params.ifMatch === "string" && (!place.stats || etagOf(place.stats) !== params.ifMatch)) {
    throw stale(`${place.uri} has changed since it had that etag.`);
  }
  if (!place.stats) return writeFile(place.path, data, { flag: "wx" });

  const permissions = Number(regularFile(place).mode) & PERMISSION_BITS;
  if (mode === "append" && position === 0) {
    return writeFile(place.path, data, { flag: constants.O_WRONLY | constants.O_APPEND | constants.O_NOFOLLOW });
  }
  // A rename would get round the file's own permissions.
  await access(place.path, constants.W_OK);
  const old = mode === "truncate" && position === 0 ? Buffer.alloc(0) : await contentOf(place, maxFileBytes);
  const cut = mode === "append" ? Math.max(0, old.length - position) : position;
  const pieces = [old.subarray(0, cut), data, old.subarray(mode === "truncate" ? old.length : cut)];
  await buildThenReplace(place, async (scratch) => {
    await writeFile(scratch, pieces, { flag: "wx", mode: permissions });
    await chmod(scratch, permissions);
  });
}

export async function remove(place: Place, recursive: boolean): Promise<void> {
  refuseRoot(place);
  if (existing(place).isDirectory() && !recursive) await rmdir(place.path);
  else await rm(place.path, { recursive });
}

/** Links are copied as what they lead to, so a copy holds none. */
export async function copy(source: Place, destination: Place, failIfExists?: boolean): Promise<void> {
  if (!checkTransfer(source, destination, failIfExists)) return;
  const steps = await planCopy(source, "", []);
  await buildThenReplace(destination, async (scratch) => {
    for (const { from, to } of steps) {
      if (from.stats?.isDirectory()) await mkdir(join(scratch, to), { mode: Number(from.stats.mode) | 0o700 });
      else await copyFile(from.path, join(scratch, to), constants.COPYFILE_EXCL);
    }
  });
}

export async function move(source: Place, destination: Place, failIfExists?: boolean): Promise<void> {
  refuseRoot(source);
  if (!checkTransfer(source, destination, failIfExists)) return;
  // Where case is ignored, a change of case finds the source itself at the destination.
  const itself = source.stats?.ino === destination.stats?.ino && source.stats?.dev === destination.stats?.dev;
  if (itself) await rename(source.path, destination.path);
  else await replace(source.path, destination, source.stats?.isDirectory());
}

function refuseRoot(place: Place): void {
  if (place.path === place.root) throw denied(`The served folder itself cannot be removed or replaced: ${place.uri}`);
}

/** Whether there is anything to do. */
function checkTransfer(source: Place, destination: Place, failIfExists?: boolean): boolean {
  existing(source);
  if (failIfExists && destination.stats) throw alreadyExists(`Already exists: ${destination.uri}`);
  if (source.path === destination.path) return false;
  refuseRoot(destination);
  if (contains(source.path, destination.path) || contains(destination.path, source.path)) {
    throw invalid(`One of ${source.uri} and ${destination.uri} is inside the other.`);
  }
  return true;
}

/** The whole tree is checked before any of it is copied. Parents come before their children. */
async function planCopy(entry: Place, to: string, parents: readonly string[]): Promise<{ from: Place; to: string }[]> {
  const from = await followLink(entry);
  const step = { from, to };
  if (!from.stats?.isDirectory()) {
    regularFile(from);
    return [step];
  }
  if (parents.includes(from.path)) throw invalid(`Links go round in a circle in ${from.uri}`);
  const below = [];
  for (const name of await readdir(from.path)) {
    below.push(await planCopy(await childOf(from, name), join(to, name), [...parents, from.path]));
  }
  return [step, ...below.flat()];
}

/** What is at `destination` stays whole until its successor is complete. */
async function buildThenReplace(destination: Place, build: (scratch: string) => Promise<void>): Promise<void> {
  const scratch = scratchBeside(destination);
  try {
    await build(scratch);
    await replace(scratch, destination, (await lstat(scratch)).isDirectory());
  } finally {
    await rm(scratch, { recursive: true, force: true });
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
