import type { ChatAction, ChatState, ChatTurnsLoadedAction } from "@ahp/abstractions";
import { isName } from "./uris.js";

const DEFAULT_PAGE_SIZE = 20;

/** The part of a chat's history that one subscriber holds: the turns from `start` on. */
export interface TurnWindow {
  readonly start: number;
  readonly pageSize: number;
}

export const turnsCursorAt = (start: number): string | undefined => (start > 0 ? `turns:${start}` : undefined);

/** The window of a subscriber that asked for the newest `turns`, or `undefined` if that is all of them. */
export function windowFor(chat: ChatState, turns: number | undefined): TurnWindow | undefined {
  const wanted = Math.max(0, Math.floor(turns ?? chat.turns.length));
  const start = chat.turns.length - wanted;
  return start > 0 ? { start, pageSize: wanted || DEFAULT_PAGE_SIZE } : undefined;
}

export const seenThrough = (chat: ChatState, window: TurnWindow | undefined): ChatState =>
  window ? { ...chat, turns: chat.turns.slice(window.start), turnsNextCursor: turnsCursorAt(window.start) } : chat;

/** The action that widens a window back to `start`. */
export const turnsLoaded = (chat: ChatState, window: TurnWindow, start: number): ChatTurnsLoadedAction => ({
  type: "chat/turnsLoaded",
  turns: chat.turns.slice(start, window.start),
  turnsNextCursor: turnsCursorAt(start),
});

/** The index of the finished turn that a subscriber must hold to reduce this action rightly, or -1. */
export function turnNeededBy(chat: ChatState, action: ChatAction): number {
  if (action.type !== "chat/truncated" && action.type !== "chat/turnResume") return -1;
  return chat.turns.findIndex(({ id }) => id === action.turnId);
}

/** A place in the list of sessions. It names the last row listed, so a removal between pages hides no other. */
export interface ListPosition {
  readonly modifiedAt: number;
  readonly uri: string;
}

export const sessionsCursorAt = ({ modifiedAt, uri }: ListPosition): string => `sessions:${modifiedAt}:${uri}`;

export function parseSessionsCursor(cursor: string): ListPosition | undefined {
  const [, modifiedAt, uri] = /^sessions:(-?\d{1,16}):(.+)$/s.exec(cursor) ?? [];
  return uri === undefined || !isName(uri) ? undefined : { modifiedAt: Number(modifiedAt), uri };
}
