import { type ChangesetState, fail, ok, problem, type Result } from "@ahp/abstractions";
import type { Channel } from "../channels/types.js";
import { contextOf } from "../support/context.js";
import type { WaitOptions } from "../support/options.js";
import { objectsIn } from "../support/plain-data.js";
import { malformed } from "../support/problems.js";
import { failureOf } from "../support/store.js";
import { transfersOf } from "../support/transfers.js";
import { Waiters } from "../support/waiters.js";
import { type CheckpointWait, showsCheckpoint, untilCheckpoint } from "./checkpoint.js";

export interface Settling extends CheckpointWait {
  readonly channel: Channel<"changeset">;
  readonly kind: string;
}

/** Hosts send the same files again and again, so they are compared by value. Marking one as reviewed changes nothing. */
export const fingerprintOf = (state: ChangesetState | undefined): string =>
  JSON.stringify(objectsIn(state?.files).map(({ id, edit, nonce }) => [id, edit, nonce]));

/** Begins one caller's wait. `over` aborts when that has ended in any way, which stops the work behind it. */
function startWaiting<T>({ session }: CheckpointWait, options: WaitOptions) {
  const context = contextOf(session.host);
  const { clock, limits } = context;
  const { signal, timeoutMs: ms = limits.requestTimeoutMs } = options;
  const remedy = "Wait until the agent has stopped editing, or raise timeoutMs.";
  const tooSlow = () => problem("Timeout", `The changes did not settle within ${ms} ms.`, { remedy });
  const waiters = new Waiters<T>(clock);
  const over = new AbortController();
  const transfers = options.timeoutMs === undefined ? transfersOf(context) : undefined;
  const outcome = waiters.wait(signal, { ms, transfers, problem: tooSlow }).finally(() => over.abort());
  if (!waiters.size) over.abort();
  return { waiters, outcome, over: over.signal };
}

/** `untilCheckpoint`, within a caller's limits. */
export function checkpointSaved(wait: CheckpointWait, options: WaitOptions): Promise<Result<void>> {
  const { waiters, outcome, over } = startWaiting<void>(wait, options);
  void untilCheckpoint(wait, over).then(() => waiters.settle(ok()));
  return outcome;
}

/** Waits until the changeset is `ready`. If `quietMs` is not 0, it must also stay so for that long after the checkpoint. */
export function untilSettled(settling: Settling, options: WaitOptions = {}): Promise<Result<ChangesetState>> {
  const { session, channel, kind, quietMs } = settling;
  const { clock, quote } = contextOf(session.host);
  const { waiters, outcome, over } = startWaiting<ChangesetState>(settling, options);
  let isPastCheckpoint = false;
  let quiet: { readonly files: string; readonly cancel: () => void } | undefined;

  function keepTime(ready: ChangesetState | undefined): void {
    const files = ready && fingerprintOf(ready);
    if (files === quiet?.files) return;
    quiet?.cancel();
    quiet = undefined;
    if (!ready || !files) return;
    const finish = () => waiters.settle(ok(channel.confirmed.getSnapshot().state ?? ready));
    quiet = { files, cancel: clock.setTimer(quietMs, finish) };
  }

  function look(): void {
    if (!waiters.size) return;
    const synced = channel.confirmed.getSnapshot();
    const failure = failureOf(synced);
    // Time without the host is not quiet, since a correction may have been missed in it.
    const state = synced.status === "live" ? synced.state : undefined;
    const ready = state?.status === "ready" ? state : undefined;
    if (failure) waiters.settle(fail(failure));
    else if (ready && !Array.isArray(ready.files)) waiters.settle(fail(malformed("changed files that are not a list")));
    else if (state?.status === "error") {
      const reason = quote(state.error?.message ?? "no reason was given");
      waiters.settle(fail(problem("HostError", `The host could not work out the changes: ${reason}`)));
    } else if (ready && (!quietMs || (kind === "turn" && showsCheckpoint(ready)))) waiters.settle(ok(ready));
    else if (isPastCheckpoint) keepTime(ready);
  }

  const stop = channel.subscribe(look);
  look();
  if (waiters.size) {
    void untilCheckpoint(settling, over).then(() => {
      isPastCheckpoint = true;
      look();
    });
  }
  return outcome.finally(() => {
    stop();
    quiet?.cancel();
  });
}
