import type { ChangesetState } from "@ahp/abstractions";
import type { Channel } from "../channels/types.js";
import type { HostConnection } from "../connection/types.js";
import { checkpointPatienceMs, checkpointProbe, getsCheckpoint, isFromCheckpoint } from "../dialect.js";
import type { ChatHandle, SessionHandle } from "../sessions/types.js";
import { waitFor } from "../sessions/wait-for.js";
import { contextOf } from "../support/context.js";
import { objectsIn } from "../support/plain-data.js";
import { findChangeset, isComputing } from "./catalogue.js";

export interface CheckpointWait {
  readonly session: SessionHandle;
  readonly chat?: ChatHandle;
  /** Default: the chat's last turn. */
  readonly turnId?: string;
  readonly quietMs: number;
}

/** For each session, the turn that was last waited for. A second wait could learn nothing more. */
const waitedFor = (host: HostConnection): WeakMap<Channel<"session">, string> =>
  contextOf(host).shared(waitedFor, () => new WeakMap());

export const showsCheckpoint = ({ status, files }: ChangesetState): boolean =>
  status === "ready" && isFromCheckpoint(files);

/** The turn's id, unless the turn is still running or is of a kind that gets no checkpoint. */
function turnToWaitFor({ session, chat = session.chat, turnId }: CheckpointWait): string | undefined {
  const { turns, activeTurn } = chat.getSnapshot().state ?? {};
  if (turnId && turnId === activeTurn?.id) return undefined;
  const ended = objectsIn(turns);
  const turn = turnId ? ended.find(({ id }) => id === turnId) : ended.at(-1);
  return turn ? (getsCheckpoint(turn) ? turn.id : undefined) : turnId;
}

async function hasCheckpoint({ host }: SessionHandle, probeUri: string, signal: AbortSignal): Promise<boolean> {
  const probe = host.channel("changeset", probeUri);
  const answer = await waitFor(probe, (state) => !isComputing(state), { signal, clock: contextOf(host).clock });
  probe.release();
  return answer.ok && answer.value.status === "ready";
}

/**
 * On a host that works out changes from checkpoints, waits until it has saved this turn's. The turn's own files show
 * that, if it has any. Otherwise the host is asked. One that never saves it is waited for only so long.
 */
export async function untilCheckpoint(wait: CheckpointWait, signal: AbortSignal): Promise<void> {
  const { session, chat, quietMs } = wait;
  const patienceMs = quietMs && checkpointPatienceMs(session.host);
  const turnId = patienceMs ? turnToWaitFor(wait) : undefined;
  if (!turnId || waitedFor(session.host).get(session.channel) === turnId || signal.aborted) return;
  const own = findChangeset(session, { chat, turnId });
  const probe = findChangeset(session, { chat, ...checkpointProbe(turnId) });
  if (!own.ok || !probe.ok) return;

  const { clock } = contextOf(session.host);
  const channel = session.host.channel("changeset", own.value.uri);
  const isStillUnknown = async (timeoutMs: number): Promise<boolean> => {
    const shown = await waitFor(channel.confirmed, showsCheckpoint, { signal, timeoutMs, clock });
    return !shown.ok && shown.problem.code === "Timeout";
  };
  await channel.ready({ signal });
  if ((await isStillUnknown(quietMs)) && !(await hasCheckpoint(session, probe.value.uri, signal))) {
    await isStillUnknown(patienceMs);
  }
  if (!signal.aborted && channel.getSnapshot().status === "live") waitedFor(session.host).set(session.channel, turnId);
  channel.release();
}
