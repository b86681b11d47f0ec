import type { ActiveTurn, InputRequestResponsePart, ToolCallState } from "@ahp/abstractions";

export function findToolCall(turn: ActiveTurn | undefined, toolCallId: string): ToolCallState | undefined {
  const part = turn?.responseParts.findLast((one) => one.kind === "toolCall" && one.toolCall.toolCallId === toolCallId);
  return part?.kind === "toolCall" ? part.toolCall : undefined;
}

export function findQuestion(turn: ActiveTurn | undefined, requestId: string): InputRequestResponsePart | undefined {
  const part = turn?.responseParts.findLast((one) => one.kind === "inputRequest" && one.request.id === requestId);
  return part?.kind === "inputRequest" ? part : undefined;
}
