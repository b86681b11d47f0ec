import type { ActiveTurn, ChatState, InputRequestResponsePart, ToolCallState, Turn } from "@ahp/abstractions";

export function findToolCall(turn: ActiveTurn | undefined, toolCallId: string): ToolCallState | undefined {
  const part = turn?.responseParts.findLast((one) => one.kind === "toolCall" && one.toolCall.toolCallId === toolCallId);
  return part?.kind === "toolCall" ? part.toolCall : undefined;
}

export const findQuestion = (turn: ActiveTurn | undefined, requestId: string): InputRequestResponsePart | undefined =>
  turn?.responseParts.findLast(
    (part): part is InputRequestResponsePart => part.kind === "inputRequest" && part.request.id === requestId,
  );

export function isResumable({ activeTurn, turns }: ChatState, turnId: string): boolean {
  const turn = turns.at(-1);
  const part = turn?.responseParts.at(-1);
  return (
    !activeTurn && turn?.id === turnId && turn.state === "error" && part?.kind === "error" && part.resumable === true
  );
}

/** The reply's Markdown, with a blank line between its parts. */
export const replyOf = ({ responseParts }: Turn): string =>
  responseParts.flatMap((part) => (part.kind === "markdown" ? [part.content] : [])).join("\n\n");
