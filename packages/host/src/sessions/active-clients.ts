import { abandonedCalls } from "../rules/consequences.js";
import type { Cause, Change } from "./change.js";
import type { LiveSession } from "./live-session.js";

/** Takes a client's tools out of a session, and fails the calls that were waiting for it. */
export function removeActiveClient(session: LiveSession, change: Change, clientId: string, cause?: Cause): void {
  const isActive = change.record.state.activeClients.some((client) => client.clientId === clientId);
  if (isActive || cause) change.onSession({ type: "session/activeClientRemoved", clientId }, cause);
  for (const chat of session.chats.keys()) {
    for (const action of abandonedCalls(change.chat(chat).state, clientId)) change.onChat(chat, action);
  }
}
