import { type ChatState, type InputRequestResponsePart, type ResponsePart, SessionStatus } from "@ahp/abstractions";
import { patch } from "../shared/objects.js";
import { withActivity, withFlag } from "../shared/status.js";

export const isOpenRequest = (part: ResponsePart): part is InputRequestResponsePart =>
  part.kind === "inputRequest" && part.response === undefined;

const WAITING = ["pending-confirmation", "pending-result-confirmation", "auth-required"];

const needsInput = (part: ResponsePart): boolean =>
  part.kind === "toolCall" ? WAITING.includes(part.toolCall.status) : isOpenRequest(part);

/** Derives the activity bits from the active turn. */
export function refreshStatus(state: ChatState): ChatState {
  const parts = state.activeTurn?.responseParts;
  const busy = parts?.some(needsInput) ? SessionStatus.InputNeeded : SessionStatus.InProgress;
  return patch(state, { status: withActivity(state.status, parts ? busy : SessionStatus.Idle) });
}

export const refreshAsUnread = (state: ChatState): ChatState =>
  refreshStatus({ ...state, status: withFlag(state.status, SessionStatus.IsRead, false) });
