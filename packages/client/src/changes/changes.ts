import { type ChangesetState, fail, ok, problem, type Result } from "@ahp/abstractions";
import { changesetQuietMs, operationLagMs } from "../dialect.js";
import type { SessionHandle } from "../sessions/types.js";
import { waitFor } from "../sessions/wait-for.js";
import { contextOf } from "../support/context.js";
import type { WaitOptions } from "../support/options.js";
import { invalidAmount } from "../support/problems.js";
import { findChangeset } from "./catalogue.js";
import { contentReader, readEdits } from "./file-changes.js";
import { findFiles, targetOf, untilOffered } from "./operations.js";
import { checkpointSaved, fingerprintOf, untilSettled } from "./settling.js";
import type { ChangesHandle, OpenChangesOptions } from "./types.js";

/**
 * Opens the files that a turn or a session has changed, or the uncommitted ones. Gives `NotFound`, with the kinds that
 * there are, if the host does not offer this kind.
 *
 * @example
 * using changes = unwrap(await openChanges(session, { turnId: turn.id }));
 * for (const { uri, before, after } of unwrap(await changes.read())) console.log(uri, before, after);
 */
export async function openChanges(
  session: SessionHandle,
  options: OpenChangesOptions = {},
): Promise<Result<ChangesHandle>> {
  const { host } = session;
  const { signal, timeoutMs } = options;
  const invalid = invalidAmount("quietMs", options.quietMs ?? 0);
  if (invalid) return fail(invalid);
  const listed = await session.channel.ready({ signal, timeoutMs });
  const found = listed.ok ? findChangeset(session, options) : listed;
  if (!found.ok) return found;
  const { uri, changeset } = found.value;
  const { changeKind: kind } = changeset;
  const { chat, quietMs = changesetQuietMs(host) } = options;
  const lastTurn = { session, chat, quietMs, turnId: options.modifiedTurnId ?? options.turnId };
  if (kind === "compare-turns") {
    // A comparison that is opened before its checkpoint exists fails, and the host remembers that for good.
    const saved = await checkpointSaved(lastTurn, { signal, timeoutMs });
    if (!saved.ok) return saved;
  }
  const channel = host.channel("changeset", uri);
  const loaded = await channel.ready({ signal, timeoutMs });
  if (!loaded.ok) {
    channel.release();
    return loaded;
  }

  const noncesRead = new Map<string, string | undefined>();
  /** What last settled. While no chat has done anything since, the same files need no second quiet period. */
  let last: { readonly files: string; readonly chats: unknown } | undefined;
  /** The files as they were before an operation that must change them, until the host has shown its effect. */
  let outdated: string | undefined;

  /** A host may answer an operation seconds before it looks at the files again, which would pass for a quiet period. */
  async function untilOperationShows(files: string, { signal, timeoutMs }: WaitOptions = {}): Promise<Result<unknown>> {
    const lagMs = Math.min(operationLagMs(host), timeoutMs || Infinity);
    const shown = await waitFor(channel.confirmed, (state) => fingerprintOf(state) !== files, {
      signal,
      timeoutMs: lagMs,
    });
    if (!shown.ok && (shown.problem.code !== "Timeout" || lagMs === timeoutMs)) return shown;
    if (outdated === files) outdated = undefined;
    return ok();
  }

  async function settled(wait?: WaitOptions): Promise<Result<ChangesetState>> {
    const shown = outdated === undefined ? ok() : await untilOperationShows(outdated, wait);
    if (!shown.ok) return shown;
    const chats = session.getSnapshot().state?.chats;
    const isAsBefore = last && last.chats === chats && last.files === fingerprintOf(channel.getSnapshot().state);
    const state = await untilSettled({ ...lastTurn, channel, kind, quietMs: isAsBefore ? 0 : quietMs }, wait);
    if (state.ok) last = { files: fingerprintOf(state.value), chats };
    return state;
  }

  const release = (): void => channel.release();
  return ok({
    uri,
    channel,
    context: contextOf(host),
    getSnapshot: channel.getSnapshot,
    subscribe: channel.subscribe,
    settled,
    async read({ files, allowUnreadable, ...reading } = {}) {
      const state = await settled(reading);
      if (!state.ok) return state;
      const entries = files ? findFiles(state.value, files) : ok(state.value.files);
      if (!entries.ok) return entries;
      const edits = entries.value.map((file) => file?.edit);
      const changes = await readEdits(host, edits, contentReader(host, reading), allowUnreadable);
      if (changes.ok) for (const { id, nonce } of entries.value) noncesRead.set(id, nonce);
      return changes;
    },
    async invoke(operationId, invoking = {}) {
      const wait = { signal: invoking.signal, timeoutMs: invoking.timeoutMs };
      const offered = await untilOffered(host, channel, operationId, wait);
      const state = offered.ok && invoking.file ? await settled(wait) : offered;
      const target = state.ok ? targetOf(state.value, invoking, noncesRead) : state;
      if (!target.ok) return target;
      const params = { channel: uri, operationId, target: target.value };
      const files = fingerprintOf(channel.confirmed.getSnapshot().state);
      const done = await host.request("invokeChangesetOperation", params, wait);
      if (done.ok && kind === "uncommitted" && operationLagMs(host)) outdated = files;
      last = undefined;
      return done.ok ? ok(done.value ?? {}) : done;
    },
    async markReviewed(files, { reviewed = true, ...wait } = {}) {
      if (!changeset.capabilities?.review) {
        const remedy = 'Open a kind that has the review capability, such as "branch".';
        return fail(problem("OrchestrationUnavailable", `"${kind}" changes cannot be marked as reviewed.`, { remedy }));
      }
      const state = await settled(wait);
      const entries = state.ok ? findFiles(state.value, files) : state;
      if (!entries.ok) return entries;
      const ids = entries.value.map(({ id }) => id);
      return ids.length ? channel.dispatch({ type: "changeset/filesReviewChanged", files: ids, reviewed }, wait) : ok();
    },
    release,
    [Symbol.dispose]: release,
  });
}
