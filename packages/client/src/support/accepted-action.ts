import type { ChannelEvent } from "./types.js";

/** The action that an event brings, unless it is another kind of event or the host rejected the action. */
export const acceptedAction = <Action>(event: ChannelEvent<unknown, Action>): Action | undefined =>
  event.type === "action" && event.envelope.rejectionReason == null ? event.envelope.action : undefined;
