import { type ChangesetState, fail, ok, problem, type Result } from "@ahp/abstractions";
import type { Channel } from "../channels/types.js";
import { isFromCheckpoint } from "../dialect.js";
import type { SessionHandle } from "../sessions/types.js";
import { contextOf } from "../support/context.js";
import type { WaitOptions } from "../support/options.js";
import { objectsIn } from "../support/plain-data.js";
import { failureOf } from "../support/store.js";
import { Waiters } from "../support/waiters.js";
import { findChangeset } from "./catalogue.js";

export interface Settling {
  readonly session: SessionHandle;
  readonly channel: Channel<"changeset">;
  readonly kind: string;
  readonly quietMs: number;
}

export const isComputing = ({ status }: ChangesetState): boolean => status === "computing" || status === "recomputing";

/** Hosts send the same files again and again, so they are compared by value. Marking one as reviewed changes nothing. */
export const fingerprintOf = (state: ChangesetState | undefined): string =>
  JSON.stringify(objectsIn(state?.files).map(({ id, edit, nonce }) => [id, edit, nonce]));

const neverSettled = (timeoutMs: number) =>
  problem("Timeout", `The changes did not settle within ${timeoutMs} ms.`, {
    remedy: "Wait until the agent has stopped editing, or raise timeoutMs.",
  });

/**
 * The uncommitted changes cost the host about as much as a turn's do, and their status can be believed when they are
 * first opened. So waiting for them makes the quiet period start later in a repository where Git is slow.
 */
function openWorkingTree({ session, kind, quietMs }: Settling): Channel<"changeset"> | undefined {
  if (!quietMs || kind === "uncommitted") return undefined;
  const found = findChangeset(session, { kind: "uncommitted" });
  return found.ok ? session.host.channel("changeset", found.value.uri) : undefined;
}

function isScanning(workingTree: Channel<"changeset"> | undefined): boolean {
  const synced = workingTree?.confirmed.getSnapshot();
  return !!synced && !failureOf(synced) && (synced.status !== "live" || isComputing(synced.state));
}

/** Waits until the changeset is `ready` and, if `quietMs` is not 0, has been the same for that long. */
export function untilSettled(settling: Settling, options: WaitOptions = {}): Promise<Result<ChangesetState>> {
  const { session, channel, kind, quietMs } = settling;
  const { clock, limits, quote } = contextOf(session.host);
  const { signal, timeoutMs: ms = limits.requestTimeoutMs } = options;
  const waiters = new Waiters<ChangesetState>(clock);
  const outcome = waiters.wait(signal, { ms, problem: () => neverSettled(ms) });
  let workingTree: Channel<"changeset"> | undefined;
  let stopScanning: (() => void) | undefined;
  /** The files that are being timed, from when the working tree has been scanned. */
  let timed: { readonly files?: string; readonly cancel: () => void; isOver: boolean } | undefined;

  function time(files: string | undefined): void {
    timed?.cancel();
    const period = {
      files,
      isOver: false,
      cancel: clock.setTimer(quietMs, () => {
        period.isOver = true;
        look();
      }),
    };
    timed = period;
  }

  function look(): void {
    if (!waiters.size) return;
    const synced = channel.confirmed.getSnapshot();
    const failure = failureOf(synced);
    const state = synced.status === "live" ? synced.state : undefined;
    const isReady = state?.status === "ready";
    if (failure) waiters.settle(fail(failure));
    else if (state?.status === "error") {
      const reason = quote(state.error?.message ?? "no reason was given");
      waiters.settle(fail(problem("HostError", `The host could not work out the changes: ${reason}`)));
    } else if (isReady && (!quietMs || (kind === "turn" && isFromCheckpoint(state.files)))) waiters.settle(ok(state));
    else if (quietMs && (timed || !isScanning(workingTree))) {
      // Time spent without the host does not count, since a correction may have been missed in it.
      const files = state && fingerprintOf(state);
      if (!timed || timed.files !== files) time(files);
      else if (isReady && timed.isOver) waiters.settle(ok(state));
    }
  }

  const stop = channel.subscribe(look);
  const { status, state } = channel.confirmed.getSnapshot();
  const isKnown = status === "ended" || (kind === "turn" && state && isFromCheckpoint(state.files));
  if (waiters.size && !isKnown) {
    workingTree = openWorkingTree(settling);
    stopScanning = workingTree?.subscribe(look);
  }
  look();
  return outcome.finally(() => {
    stop();
    stopScanning?.();
    workingTree?.release();
    timed?.cancel();
  });
}
