import { randomUUID } from "node:crypto";
import { mkdir, open, readFile, rename, rm } from "node:fs/promises";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { AhpError } from "@ahp/abstractions";
import type { ClientIdStore } from "../client-ids/stores.js";
import { notText, thrownBy } from "../problems.js";
import { fileNameFor, formatFile, parseFile } from "./file-format.js";

/**
 * Keeps each host's id in a file of its own, which only its owner can read. Two live processes must not share a folder.
 * A file that is corrupt or can't be read is left as it is, and `addHost` fails with the reason.
 *
 * @example
 * await using hosts = new MultiHostClient({ clientIdStore: new FileClientIdStore("state/client-ids") });
 */
export class FileClientIdStore implements ClientIdStore {
  readonly #folder: string;
  readonly #lanes = new Map<string | undefined, Promise<unknown>>();

  /** The folder is made at the first save. */
  constructor(folder: string | URL) {
    if (!folder) throw new AhpError(notText("folder"));
    this.#folder = typeof folder === "string" ? resolve(folder) : fileURLToPath(folder);
  }

  /** Where this host's id is kept. */
  pathFor(hostId: string): string {
    return join(this.#folder, fileNameFor(hostId));
  }

  load(hostId: string): Promise<string | undefined> {
    return this.#inTurn(hostId, async (path) => {
      try {
        return parseFile(await readFile(path), path, hostId);
      } catch (cause) {
        if (cause instanceof Error && "code" in cause && cause.code === "ENOENT") return undefined;
        throw new AhpError(thrownBy(`Reading ${path}`, cause), { cause });
      }
    });
  }

  save(hostId: string, clientId: string): Promise<void> {
    return this.#inTurn(hostId, async (path) => {
      if (typeof clientId !== "string" || !clientId) throw new AhpError(notText("clientId"));
      const draft = join(this.#folder, `${randomUUID()}.tmp`);
      try {
        await mkdir(this.#folder, { recursive: true, mode: 0o700 });
        const file = await open(draft, "wx", 0o600);
        try {
          await file.writeFile(formatFile(hostId, clientId));
          await file.sync();
        } finally {
          await file.close();
        }
        await rename(draft, path);
      } catch (cause) {
        await rm(draft, { force: true }).catch(() => {});
        throw new AhpError(thrownBy(`Saving ${path}`, cause), { cause });
      }
    });
  }

  /** Sixteen queues, by the last digit of the name's hash: a file's calls keep their order, and few are open at once. */
  #inTurn<T>(hostId: string, job: (path: string) => Promise<T>): Promise<T> {
    const path = this.pathFor(hostId);
    const lane = path.at(path.lastIndexOf(".") - 1);
    const run = () => job(path);
    const done = (this.#lanes.get(lane) ?? Promise.resolve()).then(run, run);
    this.#lanes.set(lane, done);
    return done;
  }
}
