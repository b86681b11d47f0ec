import type { Channels } from "../state/channels.js";
import { changesBetween, inputNeededBy } from "./summaries.js";

/** Makes the session's `inputNeeded` match what the chat waits for, which is nothing if it is gone. */
export function syncInputNeeded(channels: Channels, session: string, chat: string): void {
  const needed = inputNeededBy(chat, channels.state("chat", chat));
  const listed = channels.state("session", session)?.inputNeeded?.filter((one) => one.chat === chat) ?? [];
  for (const { id } of listed) {
    if (!needed.some((one) => one.id === id)) channels.apply(session, { type: "session/inputNeededRemoved", id });
  }
  for (const request of needed) {
    const old = listed.find(({ id }) => id === request.id);
    if (!old || changesBetween(old, request)) channels.apply(session, { type: "session/inputNeededSet", request });
  }
}
