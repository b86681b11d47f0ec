import type { SessionHandle } from "@ahp/client";
import { mayHaveTurns } from "../sessions/chats.js";

/** How long leaving waits for each of the host's replies. */
const WAIT = { timeoutMs: 2_000 };

/** Removes a new session if it is certain that nobody has used it, and says whether it did. */
export async function removeIfUnused(session: SessionHandle, firstTitle: string | undefined): Promise<boolean> {
  const isUnused = (): boolean => {
    const [whole, chat] = [session.getSnapshot(), session.chat.getSnapshot()];
    if (whole.status !== "live" || chat.status !== "live" || mayHaveTurns(session)) return false;
    const { title, activeClients, annotations } = whole.state;
    const { queuedMessages, steeringMessage, draft } = chat.state;
    const hasMessage = queuedMessages?.length || steeringMessage || draft?.text || draft?.attachments?.length;
    return !hasMessage && !activeClients?.length && !annotations?.annotationCount && title === firstTitle;
  };
  // What another client has just done arrives before the reply to the ping.
  const isCurrent = isUnused() && (await session.host.request("ping", {}, WAIT)).ok;
  return isCurrent && isUnused() && (await session.delete(WAIT)).ok;
}
