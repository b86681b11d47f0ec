import type { ActiveTurn, ChatState, ErrorResponsePart, ResponsePart, ToolCallState, Turn } from "@ahp/abstractions";
import type { PendingInput } from "../inputs/types.js";
import type { TurnResult } from "./types.js";

/** The key in a message's `_meta` by which its turn is known, whatever id the host gives that turn. */
export const MESSAGE_TAG = "ahp.messageId";

export type AnyTurn = ActiveTurn | Turn;

export const textOf = (parts: readonly ResponsePart[], kind: "markdown" | "reasoning"): string =>
  parts.map((part) => (part.kind === kind ? part.content : "")).join("");

export const toolCallsOf = (parts: readonly ResponsePart[] = []): ToolCallState[] =>
  parts.flatMap((part) => (part.kind === "toolCall" && part.toolCall ? [part.toolCall] : []));

export function resultOf(
  turn: AnyTurn | undefined,
  status: TurnResult["status"],
  pending: PendingInput[] = [],
): TurnResult {
  const { responseParts: parts = [], usage } = turn ?? {};
  const text = textOf(parts, "markdown");
  return { status, text, reasoning: textOf(parts, "reasoning"), toolCalls: toolCallsOf(parts), usage, pending };
}

export function errorOf(turn?: AnyTurn): ErrorResponsePart | undefined {
  const part = turn?.responseParts.at(-1);
  return part?.kind === "error" ? part : undefined;
}

/** The running turn is tried first, so that the history is searched only when a turn has ended. */
export function findTurn({ activeTurn, turns }: ChatState, id?: string, tag?: unknown): AnyTurn | undefined {
  const matches = (turn: AnyTurn): boolean => turn.id === id || (!!tag && turn.message?._meta?.[MESSAGE_TAG] === tag);
  return activeTurn && matches(activeTurn) ? activeTurn : turns.findLast(matches);
}

/**
 * A restarted host rebuilds its history with new ids and no tags. The turn that it broke off is then the last one.
 * Only a failure is matched this loosely, so that another turn's reply can never pass for this one's.
 */
export function findInterrupted({ turns }: ChatState, known?: AnyTurn): Turn | undefined {
  const last = turns.at(-1);
  const interrupted = errorOf(last)?.error?.errorType === "executionInterrupted";
  return known && interrupted && last?.message?.text === known?.message?.text ? last : undefined;
}
