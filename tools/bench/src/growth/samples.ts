import {
  type ChatAction,
  type ResponsePart,
  SessionStatus,
  type SessionSummary,
  type Store,
  type ToolCallContributor,
} from "@ahp/abstractions";
import { openSession, unwrap } from "@ahp/client";
import { channelUri, message, NOON, uuid } from "../scripts.js";
import type { ScriptedHost } from "./scripted-host.js";

/** Serves what a job needs, and returns the job itself. Only that is timed, and it throws if its result is wrong. */
export type Workload = (host: ScriptedHost, size: number) => () => Promise<void>;

export const CHAT = channelUri(0);
export const TURN = uuid(0);
export const sessionUri = (index: number): string => `ahp-session:/${uuid(index)}`;

export const summary = (index: number, status: number = SessionStatus.Idle): SessionSummary => ({
  resource: sessionUri(index),
  provider: "bench",
  title: "Session",
  status,
  createdAt: NOON,
  modifiedAt: NOON,
});

/** A chat that is idle, or whose running turn has these parts. */
export function serveChat(host: ScriptedHost, index: number, responseParts?: ResponsePart[]) {
  const status = responseParts?.length ? SessionStatus.InputNeeded : SessionStatus.Idle;
  const chat = { resource: channelUri(index), title: "Chat", status, modifiedAt: NOON };
  const running = responseParts && { activeTurn: { id: TURN, startedAt: NOON, message, responseParts } };
  host.serve("chat", chat.resource, { ...chat, turns: [], ...running });
  return chat;
}

export function serveSession(host: ScriptedHost, index = 0, chats = [serveChat(host, index)]): void {
  const state = { provider: "bench", title: "Session", lifecycle: "ready", status: SessionStatus.Idle };
  host.serve("session", sessionUri(index), { ...state, activeClients: [], chats, defaultChat: chats[0]?.resource });
}

export const openFirstChat = async (host: ScriptedHost, options?: Parameters<typeof openSession>[2]) =>
  unwrap(await openSession(host.client, sessionUri(0), options)).chat;

/** Gives the store a listener that reads each snapshot, as a page would. */
export const keepReading = (store: Store<unknown>): (() => void) => store.subscribe(() => store.getSnapshot());

export const approvalRequest = (index: number): ResponsePart => ({
  kind: "toolCall",
  toolCall: {
    status: "pending-confirmation",
    toolCallId: uuid(index),
    toolName: "run",
    displayName: "Run",
    invocationMessage: "Run it",
  },
});

export const callStarts = (
  turnId: string,
  index: number,
  { asks, contributor }: { asks?: boolean; contributor?: ToolCallContributor } = {},
): ChatAction[] => [
  {
    type: "chat/toolCallStart",
    turnId,
    toolCallId: uuid(index),
    toolName: "run",
    displayName: "Run",
    ...(contributor && { contributor }),
  },
  {
    type: "chat/toolCallReady",
    turnId,
    toolCallId: uuid(index),
    invocationMessage: "Run it",
    toolInput: "{}",
    ...(!asks && { confirmed: "not-needed" }),
  },
];

export const callEnd = (turnId: string, toolCallId: string): ChatAction => ({
  type: "chat/toolCallComplete",
  turnId,
  toolCallId,
  result: { success: true, pastTenseMessage: "Ran it" },
});

export const turnEnd = (turnId: string): ChatAction => ({ type: "chat/turnComplete", turnId, duration: 1 });
