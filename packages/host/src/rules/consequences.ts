import {
  type ActiveTurn,
  type ChatState,
  type ChatSummary,
  type ChatToolCallCompleteAction,
  type SessionAction,
  type SessionInputRequest,
  type SessionState,
  SessionStatus,
  type SessionSummary,
  type ToolCallState,
  type ToolResultContent,
} from "@ahp/abstractions";

export function summarizeChat(chat: ChatState): ChatSummary {
  const { resource, title, status, modifiedAt, origin, workingDirectories } = chat;
  return { resource, title, status, modifiedAt, origin, workingDirectories };
}

export const isSameJson = (one: unknown, other: unknown): boolean =>
  one === other || JSON.stringify(one) === JSON.stringify(other);

/** The keys of `after` that hold something other than in `before`, or `undefined` if there are none. */
export function changesBetween<T extends object>(before: T, after: T): Partial<T> | undefined {
  const changed = Object.entries(after).filter(
    ([key, value]) => value !== undefined && !isSameJson(value, before[key as keyof T]),
  );
  return changed.length > 0 ? (Object.fromEntries(changed) as Partial<T>) : undefined;
}

/** What a chat waits for, as its session lists it. */
function inputNeededBy(chat: string, state: ChatState | undefined): SessionInputRequest[] {
  if (!state?.activeTurn) return [];
  const { id: turnId, responseParts } = state.activeTurn;
  const needed: SessionInputRequest[] = [];
  const about = <Kind extends string>(kind: Kind, id: string) => ({ id: `${kind}:${chat}:${id}`, kind, chat });
  for (const part of responseParts) {
    if (part.kind === "inputRequest" && part.response === undefined) {
      needed.push({ ...about("chatInput", part.request.id), request: part.request });
    }
    if (part.kind !== "toolCall") continue;
    const { toolCall } = part;
    const id = toolCall.toolCallId;
    if (toolCall.status === "pending-confirmation" || toolCall.status === "pending-result-confirmation") {
      needed.push({ ...about("toolConfirmation", id), turnId, toolCall });
    } else if (toolCall.status === "auth-required") {
      needed.push({ ...about("toolAuthentication", id), turnId, toolCall });
    } else if (toolCall.status === "running" && toolCall.contributor?.kind === "client") {
      needed.push({ ...about("toolClientExecution", id), turnId, clientId: toolCall.contributor.clientId, toolCall });
    }
  }
  return needed;
}

/** The actions that make a session's `inputNeeded` match a chat, whose state is `undefined` if it is gone. */
export function inputNeededUpdates(session: SessionState, chat: string, state: ChatState | undefined): SessionAction[] {
  const needed = inputNeededBy(chat, state);
  const listed = new Map(session.inputNeeded?.filter((one) => one.chat === chat).map((one) => [one.id, one]));
  const neededIds = new Set(needed.map(({ id }) => id));
  const removed = [...listed.keys()].filter((id) => !neededIds.has(id));
  const changed = needed.filter((request) => {
    const old = listed.get(request.id);
    return !old || changesBetween(old, request);
  });
  return [
    ...removed.map((id) => ({ type: "session/inputNeededRemoved", id }) as const),
    ...changed.map((request) => ({ type: "session/inputNeededSet", request }) as const),
  ];
}

const activityOf = ({ status }: { readonly status: number }): number => status & SessionStatus.ActivityMask;

/** A session's row. Its status is its default chat's, unless another chat needs input or has failed. */
export function summarizeSession(resource: string, state: SessionState, createdAt: string): SessionSummary {
  const { provider, title, workingDirectories, chats, defaultChat } = state;
  const deciding =
    chats.find((chat) => activityOf(chat) === SessionStatus.InputNeeded) ??
    chats.find((chat) => activityOf(chat) === SessionStatus.Error) ??
    chats.find((chat) => chat.resource === defaultChat);
  const status = (state.status & ~SessionStatus.ActivityMask) | (deciding ? activityOf(deciding) : SessionStatus.Idle);
  const later = (one: string, other: string) => (Date.parse(other) > Date.parse(one) ? other : one);
  return {
    resource,
    provider,
    title,
    status,
    createdAt,
    modifiedAt: chats.map((chat) => chat.modifiedAt).reduce(later, createdAt),
    workingDirectories,
    defaultChat,
    chats: chats.map(({ resource, title, origin, status }) => ({ resource, title, origin, status })),
  };
}

const callsIn = (turn: ActiveTurn): ToolCallState[] =>
  turn.responseParts.flatMap((part) => (part.kind === "toolCall" ? [part.toolCall] : []));

const failing = (
  turn: ActiveTurn,
  { toolCallId }: ToolCallState,
  message: string,
  content?: ToolResultContent[],
): ChatToolCallCompleteAction => ({
  type: "chat/toolCallComplete",
  turnId: turn.id,
  toolCallId,
  result: { success: false, pastTenseMessage: message, content, error: { message } },
});

/**
 * The actions that end a turn's running calls, before that turn fails. Its end would mark them as skipped and drop their
 * approval, although they may have had their effect.
 */
export function cutShortCalls({ activeTurn: turn }: ChatState): ChatToolCallCompleteAction[] {
  if (!turn) return [];
  const message = "The turn ended while this tool was running. It may have taken effect.";
  return callsIn(turn).flatMap((call) =>
    call.status === "running" ? [failing(turn, call, message, call.content)] : [],
  );
}

/** The actions that end the calls which were waiting for a client that has left. */
export function abandonedCalls({ activeTurn: turn }: ChatState, clientId: string): ChatToolCallCompleteAction[] {
  if (!turn) return [];
  return callsIn(turn)
    .filter(({ contributor }) => contributor?.kind === "client" && contributor.clientId === clientId)
    .filter(({ status }) => status === "running" || status === "pending-confirmation")
    .map((call) => failing(turn, call, "The client that offered this tool has left."));
}
