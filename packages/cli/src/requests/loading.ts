import { type HostConnection, type Inbox, type PendingInput, type Problem, SessionStatus, waitFor } from "@ahp/client";
import type { Context } from "../context.js";
import { nextChange } from "./arrivals.js";

const needsInput = ({ status = 0 }: { status?: number }): boolean =>
  (status & SessionStatus.ActivityMask) === SessionStatus.InputNeeded;

/**
 * Waits until the inbox has every request that can be had, and gives the reason if some can't. The inbox reports the
 * first session or chat that fails to load, while others may still be on their way.
 */
export async function untilLoaded(
  host: HostConnection,
  inbox: Inbox,
  only: string | undefined,
  signal: AbortSignal,
): Promise<Problem | undefined> {
  const loaded = await waitFor(inbox, undefined, { signal });
  if (loaded.ok) return undefined;
  if (loaded.problem.code === "Timeout" || inbox.getSnapshot().status === "ended") return loaded.problem;
  const waiting = () =>
    (host.sessions.getSnapshot().state ?? [])
      .filter((summary) => needsInput(summary) || summary.chats?.some(needsInput))
      .map(({ resource }) => resource);

  // The inbox shares these channels, so it has what they hold once they are ready.
  async function load<K extends "session" | "chat">(kind: K, uri: string) {
    const channel = host.channel(kind, uri);
    const ready = await channel.ready({ signal });
    channel.release();
    return ready.ok ? ready.value : undefined;
  }
  async function loadSession(uri: string): Promise<void> {
    const { chats = [], inputNeeded = [] } = (await load("session", uri)) ?? {};
    const uris = [...chats.filter(needsInput).map(({ resource }) => resource), ...inputNeeded.map(({ chat }) => chat)];
    await Promise.all(uris.map((chat) => load("chat", chat)));
  }
  // A session whose state is malformed must not stop the wait for the others.
  await Promise.allSettled((only === undefined ? waiting() : [only]).map(loadSession));
  return loaded.problem;
}

/** Each request once, as soon as it is known, until `loading` settles. So a slow session holds up no other's. */
export async function* asLoaded(
  { signal }: Context,
  inbox: Inbox,
  loading: Promise<unknown>,
): AsyncGenerator<PendingInput> {
  const loaded = new AbortController();
  const finish = (): void => loaded.abort();
  loading.then(finish, finish);
  const until = AbortSignal.any([signal, loaded.signal]);
  const seen = new Set<string>();
  // What has come since the loading ended is not for this round, or a busy agent would keep it going for ever.
  let last: readonly PendingInput[] | undefined;
  const known = () => last ?? inbox.getSnapshot().state ?? [];
  loaded.signal.addEventListener("abort", () => {
    last = known();
  });
  while (!signal.aborted) {
    const fresh = known().filter(({ id }) => !seen.has(id));
    for (const { id } of fresh) seen.add(id);
    yield* fresh;
    if (fresh.length) continue;
    if (last) return;
    await nextChange(inbox, until);
  }
}
