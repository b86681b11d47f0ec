import type { ActionOrigin, ChatAction, ChatState, ChatSummary, SessionInputRequest } from "@ahp/abstractions";
import { type Channel, reduce } from "./channels.js";
import type { Core } from "./core.js";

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

function inputNeededBy(chat: string, state: ChatState | undefined): SessionInputRequest[] {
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

/** Makes the session's `inputNeeded` match what the chat waits for, which is nothing if it is gone. */
export function syncInputNeeded(core: Core, session: string, chat: string): void {
  const needed = inputNeededBy(chat, core.channels.state("chat", chat));
  const listed = core.channels.state("session", session)?.inputNeeded?.filter((one) => one.chat === chat) ?? [];
  for (const { id } of listed) {
    if (!needed.some((one) => one.id === id)) core.apply(session, { type: "session/inputNeededRemoved", id });
  }
  for (const request of needed) {
    const old = listed.find(({ id }) => id === request.id);
    if (!old || changesBetween(old, request)) core.apply(session, { type: "session/inputNeededSet", request });
  }
}

/** Commits a chat's action, and keeps its session's `chats` and `inputNeeded` in step. */
export function commitChatAction(core: Core, channel: Channel, action: ChatAction, origin?: ActionOrigin): void {
  const chat = channel.uri;
  const session = core.sessions.ownerOf(chat);
  if (session === undefined || action.type === "chat/delta" || action.type === "chat/reasoning") {
    core.channels.commit(channel, action, origin);
    return;
  }
  const before = channel.state as ChatState;
  const after = reduce(channel, action) as ChatState;
  core.history.loadTurnsNamedBy(chat, action);
  if (core.vscode) {
    const changes = { status: after.status };
    if (after.status !== before.status) core.apply(session, { type: "session/chatUpdated", chat, changes });
    core.channels.commit(channel, action, origin);
  } else {
    core.channels.commit(channel, action, origin);
    const changes = changesBetween(summarizeChat(before), summarizeChat(after));
    if (changes) core.apply(session, { type: "session/chatUpdated", chat, changes });
  }
  syncInputNeeded(core, session, chat);
  core.sessions.announceChanges(session);
}
