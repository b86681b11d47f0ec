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
  editParts(state, turnById(state, turnId), (parts) => [...parts, part]);

const idOf = (part: ResponsePart): string | false =>
  part.kind === "toolCall" ? part.toolCall.toolCallId : "id" in part && part.id;

export const appendText = (
  state: ChatState,
  { turnId, partId, content }: ChatDeltaAction | ChatReasoningAction,
  kind: "markdown" | "reasoning",
): ChatState =>
  editParts(state, turnById(state, turnId), (parts) => {
    const index = parts.findIndex((part) => idOf(part) === partId);
    const part = parts[index];
    return part?.kind === kind && typeof content === "string"
      ? replaceAt(parts, index, { ...part, content: (part.content ?? "") + content })
      : parts;
  });
