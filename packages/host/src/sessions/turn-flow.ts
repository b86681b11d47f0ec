import {
  type ChatTurnCancelledAction,
  type ChatTurnResumeAction,
  type ChatTurnStartedAction,
  type ErrorResponsePart,
  SessionStatus,
} from "@ahp/abstractions";
import { cutShortCalls } from "../rules/consequences.js";
import { nextPending, type Pending, pendingOf } from "../rules/pending.js";
import { clip } from "../support/problems.js";
import type { Cause, Change, Sender } from "./change.js";

/* What follows from the start and the end of a turn, and from its queue, as edits of a `Change`. */

const REMEMBERED_DELIVERIES = 200;
const PROMPT_TITLE_LENGTH = 60;
export const MAX_TITLE_LENGTH = 1024;

export type Ending =
  | { readonly type: "chat/turnComplete" | "chat/turnCancelled" }
  | { readonly type: "chat/error"; readonly part: ErrorResponsePart };

/** A user's title outranks an agent's, which outranks one made from the first prompt. */
export function setTitle(change: Change, title: string, by: "prompt" | "agent"): void {
  const { titledBy, state } = change.record;
  if (!title || titledBy === "user" || (titledBy && by === "prompt")) return;
  change.patchSession({ titledBy: by });
  if (title !== state.title) change.onSession({ type: "session/titleChanged", title: clip(title, MAX_TITLE_LENGTH) });
}

export function startTurn(
  change: Change,
  chat: string,
  action: ChatTurnStartedAction | ChatTurnResumeAction,
  by: { readonly sender: Sender; readonly now: number; readonly cause?: Cause },
): void {
  const resumed = action.type === "chat/turnResume";
  change.isDraft = false;
  change.onChat(chat, action, by.cause);
  change.patchChat(chat, { attempt: { sender: by.sender, startedAt: by.now, resumed } });
  if (resumed) return;
  const [firstLine = ""] = action.message.text.trimStart().split("\n", 1);
  setTitle(change, clip(firstLine.trim(), PROMPT_TITLE_LENGTH), "prompt");
}

/** Gives a run of reasoning its duration, as something else follows it. */
export function closeReasoning(change: Change, chat: string, now: number): void {
  const turn = change.chat(chat).state.activeTurn;
  const part = turn?.responseParts.at(-1);
  if (!turn || part?.kind !== "reasoning" || part.startedAt === undefined || part.duration !== undefined) return;
  const duration = Math.max(0, Math.round(now - Date.parse(part.startedAt)));
  change.onChat(chat, { type: "chat/reasoning", turnId: turn.id, partId: part.id, content: "", duration });
}

/** Ends the running turn on the host's own account. */
export function endTurn(change: Change, chat: string, ending: Ending, now: number): void {
  const { state, attempt } = change.chat(chat);
  if (!state.activeTurn) return;
  closeReasoning(change, chat, now);
  if (ending.type === "chat/error") for (const action of cutShortCalls(state)) change.onChat(chat, action);
  const duration = Math.max(0, Math.round(now - (attempt?.startedAt ?? now)));
  change.onChat(chat, { ...ending, turnId: state.activeTurn.id, duration });
  change.patchChat(chat, { attempt: undefined });
  if (change.record.state.status & SessionStatus.IsRead) {
    change.onSession({ type: "session/isReadChanged", isRead: false });
  }
}

export function cancelTurn(
  change: Change,
  chat: string,
  action: ChatTurnCancelledAction,
  now: number,
  cause: Cause,
): void {
  closeReasoning(change, chat, now);
  change.onChat(chat, action, cause);
  change.patchChat(chat, { attempt: undefined });
}

/** Records who sent a pending message, or with no sender, forgets it. */
export function noteSender(change: Change, chat: string, id: string, sender: Sender | undefined): void {
  const before = change.chat(chat);
  const senders = before.senders.filter((one) => one.id !== id);
  const liveSenders = new Map(before.liveSenders);
  liveSenders.delete(id);
  if (sender) {
    senders.push({ id, principal: sender.principal });
    liveSenders.set(id, sender);
  }
  change.patchChat(chat, { senders, liveSenders });
}

/** Records that a pending message has been delivered, and returns its sender. */
export function noteDelivery(change: Change, chat: string, id: string): Sender {
  const { liveSenders, senders, delivered } = change.chat(chat);
  const principal = senders.find((one) => one.id === id)?.principal ?? change.record.owner;
  noteSender(change, chat, id, undefined);
  change.patchChat(chat, { delivered: [...delivered, id].slice(-REMEMBERED_DELIVERIES) });
  return liveSenders?.get(id) ?? { principal };
}

function take(change: Change, chat: string, { id, kind }: Pending): Sender {
  change.onChat(chat, { type: "chat/pendingMessageRemoved", kind, id });
  return noteDelivery(change, chat, id);
}

/** If the chat is idle, starts its next pending message. */
export function startNext(change: Change, chat: string, now: number): void {
  const { state } = change.chat(chat);
  const next = state.activeTurn ? undefined : nextPending(state);
  if (!next) return;
  const sender = take(change, chat, next);
  const turn = { turnId: crypto.randomUUID(), startedAt: new Date(now).toISOString(), message: next.message };
  startTurn(change, chat, { type: "chat/turnStarted", ...turn, queuedMessageId: next.id }, { sender, now });
}

/** Takes the steering messages into the running turn. Each leaves a note there, or no history would hold it. */
export function takeSteering(change: Change, chat: string, turnId: string, now: number): Pending[] {
  const steering = pendingOf(change.chat(chat).state).filter(({ kind }) => kind === "steering");
  for (const pending of steering) {
    take(change, chat, pending);
    closeReasoning(change, chat, now);
    const part = { kind: "systemNotification", content: `Steering: ${pending.message.text}` } as const;
    change.onChat(chat, { type: "chat/responsePart", turnId, part });
  }
  return steering;
}
