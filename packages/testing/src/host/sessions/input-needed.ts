import { inputNeededUpdates } from "@ahp/host/internal/rules";
import type { Channels } from "../state/channels.js";

/** Makes the session's `inputNeeded` match what the chat waits for, which is nothing if it is gone. */
export function syncInputNeeded(channels: Channels, session: string, chat: string): void {
  const state = channels.state("session", session);
  if (!state) return;
  for (const action of inputNeededUpdates(state, chat, channels.state("chat", chat))) channels.apply(session, action);
}
