import type { ActiveTurn, ResponsePart, ToolCallState, Turn } from "@ahp/abstractions";
import { isObject } from "../support/plain-data.js";

// State is unchecked, so these read a turn's parts without trusting their shape.

export type AnyTurn = ActiveTurn | Turn;
export type TextKind = "markdown" | "reasoning";
export type TextPart = Extract<ResponsePart, { kind: TextKind }>;

export const PARAGRAPH_BREAK = "\n\n";

export const partsOf = (turn?: AnyTurn): readonly ResponsePart[] =>
  Array.isArray(turn?.responseParts) ? turn.responseParts : [];

export const isText = (part?: ResponsePart): part is TextPart =>
  (part?.kind === "markdown" || part?.kind === "reasoning") && typeof part.content === "string";

export const callOf = (part?: ResponsePart): ToolCallState | undefined =>
  part?.kind === "toolCall" && isObject(part.toolCall) ? part.toolCall : undefined;

export const toolCallsOf = (turn?: AnyTurn): ToolCallState[] => partsOf(turn).flatMap((part) => callOf(part) ?? []);

/** A part of a kind that we don't know is readable, since it is passed over. */
export function isReadable(part?: ResponsePart): boolean {
  if (part?.kind === "markdown" || part?.kind === "reasoning") return isText(part);
  return part?.kind === "toolCall" ? !!callOf(part) : isObject(part);
}

/** Where the parts differ from their earlier version. A reducer keeps the identity of each part that it leaves alone. */
export function changedIndexes(before: readonly ResponsePart[], after: readonly ResponsePart[]): number[] {
  const changed: number[] = [];
  if (before === after) return changed;
  for (let index = 0; index < after.length; index++) if (before[index] !== after[index]) changed.push(index);
  return changed;
}

/** Whether two texts would run together. Half of a surrogate pair must stay next to its other half. */
export const wouldRunTogether = (before: string, after: string): boolean =>
  /[^\s\ud800-\udbff]/.test(before.slice(-1)) && /^\S/.test(after);

/** The text of one kind. Parts with another kind of part between them are kept from running together. */
export function textOf(turn: AnyTurn | undefined, kind: TextKind): string {
  const pieces: string[] = [];
  let isInterrupted = false;
  for (const part of partsOf(turn)) {
    if (!isText(part) || part.kind !== kind) isInterrupted = true;
    else if (part.content) {
      if (isInterrupted && wouldRunTogether(pieces.at(-1) ?? "", part.content)) pieces.push(PARAGRAPH_BREAK);
      pieces.push(part.content);
      isInterrupted = false;
    }
  }
  return pieces.join("");
}
