import { ROOT_URI, type Snapshot } from "@ahp/abstractions";
import { projectChat, projectRoot, projectSession } from "../rules/dialects.js";
import { seenThrough, windowFor } from "../rules/paging.js";
import type { LiveSession } from "../sessions/live-session.js";
import { overLimit } from "../support/problems.js";
import type { CommandServices } from "./commands/command.js";
import type { Peer } from "./peer.js";

export function requireRoom({ runtime }: CommandServices, subscriptions: number): void {
  const { maxSubscriptions } = runtime.limits;
  if (subscriptions <= maxSubscriptions) return;
  throw overLimit(`A connection may have ${maxSubscriptions} subscriptions (maxSubscriptions). Unsubscribe from some.`);
}

/** Whether a channel that was opened a moment ago is still there. */
export const exists = (uri: string, session: LiveSession | undefined): boolean =>
  uri === ROOT_URI || (!!session && !session.isGone && (uri === session.ref.uri || session.chats.has(uri)));

/** Subscribes a peer to a channel that exists, and gives the snapshot, which must be sent in the same step. */
export function subscribeWithSnapshot(
  { agents, sequencer }: CommandServices,
  peer: Peer,
  channel: { readonly uri: string; readonly session: LiveSession | undefined; readonly turns?: number },
): Snapshot {
  const { uri, session, turns } = channel;
  const about = { resource: uri, fromSeq: sequencer.serverSeq };
  const chat = session?.chats.get(uri)?.chat.state;
  const window = chat && windowFor(chat, turns);
  peer.subscribe(uri, window && turns);
  if (window) peer.windows.set(uri, window);
  else peer.windows.delete(uri);
  if (chat) return { ...about, state: projectChat(seenThrough(chat, window), peer.dialect) };
  if (session) return { ...about, state: projectSession(session.record.state, peer.dialect) };
  return { ...about, state: projectRoot(agents.root, peer.dialect) };
}
