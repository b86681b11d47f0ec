import { type ChatHandle, type ChatSummary, type SessionHandle, SessionStatus, unwrap } from "@ahp/client";
import type { Context } from "../context.js";
import { ExitCode, Failure } from "../failure.js";

/** One of a session's chats, as the user knows it. */
export interface ListedChat extends Partial<ChatSummary> {
  readonly resource: string;
  readonly number: number;
}

/** The default chat, which is number 1, and then the others that are meant to be seen. */
export function chatsOf(session: SessionHandle): ListedChat[] {
  const { uri } = session.chat;
  const all = session.getSnapshot().state?.chats ?? [];
  const first = all.find(({ resource }) => resource === uri) ?? { resource: uri };
  const others = all.filter(({ resource, interactivity }) => resource !== uri && interactivity !== "hidden");
  return [first, ...others].map((chat, index) => ({ ...chat, number: index + 1 }));
}

export const labelOf = ({ number, title, origin }: ListedChat): string =>
  `Chat ${number}${origin?.kind === "tool" ? ", a subagent's" : ""}${title ? `: ${title}` : ""}`;

/** The chat that has this number or URI. */
export function chatNamed(session: SessionHandle, name: string): ListedChat {
  const chats = chatsOf(session);
  const found = chats.find(({ number, resource }) => name === `${number}` || name === resource);
  if (found) return found;
  throw new Failure(ExitCode.NotFound, `The session has no chat ${name}. Its last is number ${chats.length}.`);
}

export async function openChat({ signal }: Context, session: SessionHandle, uri: string): Promise<ChatHandle> {
  return uri === session.chat.uri ? session.chat : unwrap(await session.openChat(uri, { signal }));
}

/** Whether a turn is running in a chat, or waits there for input. */
export const isWorking = ({ status = 0 }: { status?: number }): boolean => !!(status & SessionStatus.InProgress);

export const hasRunningTurn = (session: SessionHandle): boolean =>
  !!session.chat.getSnapshot().state?.activeTurn || chatsOf(session).some(isWorking);

/** Whether an agent may have worked in the session, in any chat. */
export function mayHaveTurns(session: SessionHandle): boolean {
  const { turns, activeTurn, turnsNextCursor } = session.chat.getSnapshot().state ?? {};
  const hasOtherChat = session.getSnapshot().state?.chats.some(({ resource }) => resource !== session.chat.uri);
  return !!(turns?.length || activeTurn || turnsNextCursor || hasOtherChat);
}

export function turnIn(chat: ChatHandle, id: string | undefined) {
  const { activeTurn, turns } = chat.getSnapshot().state ?? {};
  return activeTurn?.id === id ? activeTurn : turns?.findLast((turn) => turn.id === id);
}
