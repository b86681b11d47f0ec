import type { ActiveTurn, ChatDeltaAction, ChatReasoningAction, ChatState, ResponsePart } from "@ahp/abstractions";
import { replaceAt } from "../shared/lists.js";

export const turnById = ({ activeTurn }: ChatState, id: string): ActiveTurn | undefined =>
  activeTurn?.id === id ? activeTurn : undefined;

/** A no-op without a turn, or if `edit` returns the same parts. */
export function editParts(
  state: ChatState,
  turn: ActiveTurn | undefined,
  edit: (parts: ResponsePart[]) => ResponsePart[],
): ChatState {
  if (!turn) return state;
  const responseParts = edit(turn.responseParts);
  return responseParts === turn.responseParts ? state : { ...state, activeTurn: { ...turn, responseParts } };
}

export const appendPart = (state: ChatState, turnId: string, part: ResponsePart): ChatState =>
  editParts(state, turnById(state, turnId), (parts) => parts.concat([part]));

const idOf = (part: ResponsePart & { id?: string }): string | undefined =>
  part.kind === "toolCall" ? part.toolCall.toolCallId : part.id;

/** Most actions are these, so this does without the closures of `editParts` and `findIndex`. */
export function appendText(
  state: ChatState,
  action: ChatDeltaAction | ChatReasoningAction,
  kind: "markdown" | "reasoning",
): ChatState {
  const { turnId, partId, content } = action;
  const turn = turnById(state, turnId);
  if (!turn || typeof content !== "string") return state;
  const parts = turn.responseParts;
  let index = 0;
  let part = parts[0];
  while (part && idOf(part) !== partId) part = parts[++index];
  if (part?.kind !== kind) return state;
  const next = { ...part, content: (part.content ?? "") + content };
  if (next.kind === "reasoning" && action.type === "chat/reasoning") {
    const { startedAt, duration } = action;
    if (typeof startedAt === "string") next.startedAt = startedAt;
    if (typeof duration === "number") next.duration = duration;
  }
  return { ...state, activeTurn: { ...turn, responseParts: replaceAt(parts, index, next) } };
}
