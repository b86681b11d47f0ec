import type { ChatState, ErrorResponsePart, PendingMessage, Turn } from "@ahp/abstractions";
import { isInterruption, usageOfWholeTurn } from "../dialect.js";
import type { PendingInput } from "../inputs/types.js";
import { type AnyTurn, partsOf, textOf, toolCallsOf } from "./parts.js";
import type { TurnResult } from "./types.js";

/** The key in a message's `_meta` by which its turn is known, whatever id the host gives that turn. */
export const MESSAGE_TAG = "ahp.messageId";

export const tagOf = (turn?: Pick<AnyTurn, "message">): unknown => turn?.message?._meta?.[MESSAGE_TAG];

export const historyOf = (state?: ChatState): readonly (Turn | undefined)[] =>
  Array.isArray(state?.turns) ? state.turns : [];

/** From 1.1.0 on, steering messages are in this list too. */
export const pendingMessagesOf = ({ queuedMessages }: ChatState): readonly (PendingMessage | undefined)[] =>
  Array.isArray(queuedMessages) ? queuedMessages : [];

export const resultOf = (
  turn: AnyTurn | undefined,
  status: TurnResult["status"],
  pending: PendingInput[] = [],
): TurnResult => ({
  status,
  text: textOf(turn, "markdown"),
  reasoning: textOf(turn, "reasoning"),
  toolCalls: toolCallsOf(turn),
  usage: usageOfWholeTurn(turn?.usage),
  pending,
});

export function errorOf(turn?: AnyTurn): ErrorResponsePart | undefined {
  const part = partsOf(turn).at(-1);
  return part?.kind === "error" ? part : undefined;
}

/**
 * A restarted host rebuilds its history with new ids and no tags. The turn that it broke off is then the last one.
 * Only a failure is matched this loosely, so that another turn's reply can never pass for this one's.
 */
export function findInterrupted(state: ChatState, known?: AnyTurn): Turn | undefined {
  const last = historyOf(state).at(-1);
  return known && isInterruption(errorOf(last)?.error) && last?.message?.text === known.message?.text
    ? last
    : undefined;
}
