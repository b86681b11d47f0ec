import type { ChatState, ChatSummary, SessionInputRequest } from "@ahp/abstractions";

export function summarizeChat(chat: ChatState): ChatSummary {
  const { resource, title, status, modifiedAt, origin, workingDirectories } = chat;
  return { resource, title, status, modifiedAt, origin, workingDirectories };
}

/** The keys of `after` that hold something other than in `before`, or `undefined` if there are none. */
export function changesBetween<T extends object>(before: T, after: T): Partial<T> | undefined {
  const changed = Object.entries(after).filter(
    ([key, value]) => value !== undefined && JSON.stringify(value) !== JSON.stringify(before[key as keyof T]),
  );
  return changed.length > 0 ? (Object.fromEntries(changed) as Partial<T>) : undefined;
}

export function inputNeededBy(chat: string, state: ChatState | undefined): SessionInputRequest[] {
  if (!state?.activeTurn) return [];
  const { id: turnId, responseParts } = state.activeTurn;
  return responseParts.flatMap((part): SessionInputRequest[] => {
    if (part.kind === "inputRequest" && part.response === undefined) {
      return [{ id: `chatInput:${chat}:${part.request.id}`, chat, kind: "chatInput", request: part.request }];
    }
    if (part.kind !== "toolCall") return [];
    const { toolCall } = part;
    const about = <Kind extends string>(kind: Kind) => ({
      id: `${kind}:${chat}:${toolCall.toolCallId}`,
      kind,
      chat,
      turnId,
    });
    if (toolCall.status === "pending-confirmation" || toolCall.status === "pending-result-confirmation") {
      return [{ ...about("toolConfirmation"), toolCall }];
    }
    if (toolCall.status === "auth-required") return [{ ...about("toolAuthentication"), toolCall }];
    if (toolCall.status !== "running" || toolCall.contributor?.kind !== "client") return [];
    return [{ ...about("toolClientExecution"), clientId: toolCall.contributor.clientId, toolCall }];
  });
}
