import {
  type ChangesetFile,
  type ChangesetOperationTarget,
  type ChangesetState,
  fail,
  ok,
  problem,
  type Result,
} from "@ahp/abstractions";
import type { Channel } from "../channels/types.js";
import type { HostConnection } from "../connection/types.js";
import { operationLagMs } from "../dialect.js";
import { waitFor } from "../sessions/wait-for.js";
import { contextOf } from "../support/context.js";
import type { WaitOptions } from "../support/options.js";
import { objectsIn } from "../support/plain-data.js";
import { invalidOption } from "../support/problems.js";
import { isComputing } from "./catalogue.js";
import { uriOf } from "./file-changes.js";
import type { ChangedFile, InvokeOptions } from "./types.js";

/** Finds the state's entry for a file that an app has named. */
function fileFinder(state: ChangesetState): (file: ChangedFile) => Result<ChangesetFile> {
  const all = objectsIn(state.files);
  const byName = new Map([
    ...all.map((file) => [uriOf(file.edit), file] as const),
    ...all.map((file) => [file.id, file] as const),
  ]);
  return (file) => {
    const name = typeof file === "string" ? file : file.id;
    const entry = byName.get(name);
    return entry ? ok(entry) : fail(problem("NotFound", `${name} is not among the changed files.`, { sent: false }));
  };
}

export function findFiles(state: ChangesetState, files: readonly ChangedFile[]): Result<ChangesetFile[]> {
  const entries: ChangesetFile[] = [];
  for (const entry of files.map(fileFinder(state))) {
    if (!entry.ok) return entry;
    entries.push(entry.value);
  }
  return ok(entries);
}

/** The state, once it offers the operation. */
export async function untilOffered(
  host: HostConnection,
  channel: Channel<"changeset">,
  operationId: string,
  { signal, timeoutMs }: WaitOptions,
): Promise<Result<ChangesetState>> {
  const { clock, limits, quote } = contextOf(host);
  const wait = { signal, clock, timeoutMs };
  const operationIn = (state: ChangesetState) => objectsIn(state.operations).find(({ id }) => id === operationId);
  const isOffered = (state: ChangesetState) => {
    const operation = operationIn(state);
    return !!operation && operation.status !== "disabled";
  };
  let current = await waitFor(channel.confirmed, (state) => isOffered(state) || !isComputing(state), wait);
  const lagMs = Math.min(operationLagMs(host), (timeoutMs ?? limits.requestTimeoutMs) || Infinity);
  if (current.ok && lagMs) {
    const later = await waitFor(channel.confirmed, isOffered, { ...wait, timeoutMs: lagMs });
    if (later.ok || later.problem.code !== "Timeout") current = later;
  }
  if (!current.ok || isOffered(current.value)) return current;
  if (operationIn(current.value)) {
    const remedy = "Try again when no turn is running.";
    return fail(problem("Conflict", `The operation ${operationId} is disabled.`, { remedy, sent: false }));
  }
  const offered = objectsIn(current.value.operations).map(({ id }) => quote(id));
  return fail(
    problem("NotFound", `These changes have no operation ${operationId}. They have [${offered}].`, { sent: false }),
  );
}

/** `noncesRead` has, by file id, the version whose content the app was last given. */
export function targetOf(
  state: ChangesetState,
  options: InvokeOptions,
  noncesRead: ReadonlyMap<string, string | undefined>,
): Result<ChangesetOperationTarget | undefined> {
  const { file, range, side } = options;
  // A file that the app looked up in vain must not widen a discard to every file.
  if (!file) return "file" in options || range || side ? fail(invalidOption("file", "a changed file")) : ok(undefined);
  const found = fileFinder(state)(file);
  if (!found.ok) return found;
  const entry = found.value;
  const nonce = typeof file === "string" ? (noncesRead.get(entry.id) ?? entry.nonce) : file.nonce;
  const target = { resource: uriOf(entry.edit) ?? entry.id, side, nonce };
  return ok(range ? { kind: "range", ...target, range } : { kind: "resource", ...target });
}
