import { randomUUID } from "node:crypto";
import { mkdir, rename, rm, stat, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { fail, ok, type Problem, problem, type Result } from "@ahp/abstractions";
import { identityOf, SCHEMA_VERSION } from "./entry.js";
import { idOf } from "./hosts.js";
import { isTrusted, NOT_RUNNING, readRegistries } from "./read.js";
import { ownRegistry, type Registry } from "./registries.js";

export interface PublishOptions {
  /** Where the host listens, in any form that `webSocket` takes. */
  url: string | URL;
  /** The connection token, if the host needs one that is not in `url`. */
  token?: string;
  /** Names the host for people. Clients take a later host with the same label for this one, restarted. */
  label: string;
  /** Default: `dataFolder()`. */
  dataDir?: string;
}

export interface PublishedHost extends AsyncDisposable {
  /** The `id` that `discoverHosts` gives it. */
  readonly id: string;
  /** Removes the entry. Idempotent, and never rejects: an entry that stays is ignored once this process has ended. */
  withdraw(): Promise<void>;
}

/**
 * Announces a host that this process runs, so that `discoverHosts` and `localHost` find it. Call it once the host
 * listens. The entry appears whole, in a file that only this user can read; VS Code's registry is never written.
 * Fails with `ValidationFailed` for a bad URL or label, and with `ProviderMisconfigured` if the folder can't be used.
 *
 * @example
 * await using published = unwrap(await publishHost({ url, token, label: "Build agent" }));
 */
export async function publishHost({ url, token, label, dataDir }: PublishOptions): Promise<Result<PublishedHost>> {
  if (!URL.canParse(url) || !/^(wss?|https?|ws\+unix):$/.test(new URL(url).protocol) || new URL(url).hash) {
    return fail(
      problem("ValidationFailed", "url must be ws://, wss://, http://, https:// or ws+unix://, with no #fragment."),
    );
  }
  if (typeof label !== "string" || !label) return fail(problem("ValidationFailed", "label must be some text."));

  const entry = {
    schemaVersion: SCHEMA_VERSION,
    type: "standalone",
    pid: process.pid,
    instanceId: randomUUID(),
    label,
    connectionToken: token ?? "",
    endpoint: { type: "url", url: `${url}` },
  };
  const identity = identityOf(entry.type, entry.pid, entry.instanceId);
  const registry = ownRegistry(dataDir);
  const folder = join(registry.folder, "entries");
  const path = join(folder, `${identity}.json`);
  const draft = `${path}.tmp`;
  try {
    await mkdir(folder, { recursive: true, mode: 0o700 });
    for (const each of [registry.folder, folder]) {
      if (!isTrusted(await stat(each))) return fail(unusable(each, "another user owns it or may write to it"));
    }
    await removeDeadEntries(registry);
    await writeFile(draft, JSON.stringify(entry), { flag: "wx", mode: 0o600 });
    await rename(draft, path);
  } catch (error) {
    await remove(draft);
    return fail(unusable(folder, (error as NodeJS.ErrnoException).code));
  }
  const withdraw = () => remove(path);
  return ok({ id: idOf(identity), withdraw, [Symbol.asyncDispose]: withdraw });
}

const remove = (path: string): Promise<void> => rm(path).catch(() => {});

/** A host that is killed leaves its entry behind. */
async function removeDeadEntries(registry: Registry): Promise<void> {
  for (const { path, reason } of (await readRegistries([registry])).skipped) {
    if (reason === NOT_RUNNING) await remove(path);
  }
}

const unusable = (folder: string, reason?: string): Problem =>
  problem("ProviderMisconfigured", `The host can't be published in ${folder}: ${reason}.`, {
    remedy: "Make that a folder that only you can write to, or set AHP_DATA_DIR to another.",
  });
