import type { SessionHandle } from "@ahp/client";
import { mayHaveTurns } from "../sessions/chats.js";

/**
 * Joins an empty session's active clients, so that the `ahp chat` which made it doesn't remove it on leaving. A host
 * tells nobody who only subscribes. Returns the function that stops it; the host drops the entry when we disconnect.
 */
export function showPresence(session: SessionHandle): () => void {
  const { host } = session;
  let wasLive = false;
  const announce = (): void => {
    const isLive = session.getSnapshot().status === "live";
    const hasJustCome = isLive && !wasLive;
    wasLive = isLive;
    if (!hasJustCome || mayHaveTurns(session)) return;
    // A host that refuses this still lets us chat, so the outcome is of no use.
    void session.channel.dispatch(() => ({
      type: "session/activeClientSet",
      activeClient: { clientId: host.clientId, tools: [] },
    }));
  };
  announce();
  return session.subscribe(announce);
}
