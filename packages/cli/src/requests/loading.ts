import { type HostConnection, type Inbox, type Problem, SessionStatus, waitFor } from "@ahp/client";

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
