import {
  type ActiveTurn,
  type ChatAction,
  type ChatState,
  type ErrorResponsePart,
  type SessionState,
  SessionStatus,
  type SessionSummary,
  type Turn,
} from "@ahp/abstractions";
import { reducersFor } from "@ahp/reducers";
import { cutShortCalls, summarizeSession } from "../rules/consequences.js";
import type { StoreChange, StoredChat } from "./session-store.js";

/*
 * What the host puts in a store's opaque texts. Every later release must read it, so fields may only be added.
 * `docs/store-sqlite.md` describes it.
 */

export const REDUCERS = /* @__PURE__ */ reducersFor("1.1.0");

export interface SessionRecord {
  readonly uri: string;
  /** Tells this session from another that had the same URI. */
  readonly id: string;
  readonly owner: string;
  readonly createdAt: string;
  readonly state: SessionState;
  /** Who chose the title. Absent until the first prompt. */
  readonly titledBy?: "prompt" | "agent" | "user";
  readonly agentData?: unknown;
}

export interface ChatRecord {
  readonly state: ChatState;
  /** Who sent each pending message. */
  readonly senders: readonly { readonly id: string; readonly principal: string }[];
  /** The ids of the latest pending messages that were delivered, which must not be delivered again. */
  readonly delivered: readonly string[];
  readonly agentData?: unknown;
}

export interface SessionRow {
  readonly owner: string;
  readonly summary: SessionSummary;
}

export const INTERRUPTED: ErrorResponsePart = {
  kind: "error",
  error: { errorType: "executionInterrupted", message: "The host stopped during this turn." },
  resumable: true,
};

const isRunning = ({ status }: { status: number }): boolean => (status & SessionStatus.InProgress) !== 0;
const withActivity = (status: number, activity: number): number => (status & ~SessionStatus.ActivityMask) | activity;

/** A session is stored as it will be after a crash, so that a host has nothing to repair as it starts. */
function atRest(state: SessionState): SessionState {
  if (!state.chats.some(isRunning)) return { ...state, activeClients: [] };
  return {
    ...state,
    activeClients: [],
    inputNeeded: undefined,
    status: withActivity(state.status, SessionStatus.Idle),
    chats: state.chats.map((chat) =>
      isRunning(chat) ? { ...chat, status: withActivity(chat.status, SessionStatus.Error) } : chat,
    ),
  };
}

export function encodeSession(record: SessionRecord): Extract<StoreChange, { type: "putSession" }> {
  const { uri, owner, createdAt } = record;
  const state = atRest(record.state);
  const row: SessionRow = { owner, summary: summarizeSession(uri, state, createdAt) };
  const modifiedAt = Date.parse(row.summary.modifiedAt);
  return {
    type: "putSession",
    uri,
    modifiedAt,
    summary: JSON.stringify(row),
    data: JSON.stringify({ ...record, state }),
  };
}

export const decodeSession = (data: string): SessionRecord => JSON.parse(data);
export const decodeRow = (summary: string): SessionRow => JSON.parse(summary);

/** All of a chat but its turns. */
export const encodeChat = ({ state, senders, delivered, agentData }: ChatRecord): string =>
  JSON.stringify({ state: { ...state, turns: [], activeTurn: undefined }, senders, delivered, agentData });

/** The journal's first entry is the running turn as it then stood, and the rest are the actions since. */
export function decodeChat({ data, turns, journal }: StoredChat): ChatRecord {
  const record: ChatRecord = JSON.parse(data);
  const [first, ...actions] = journal;
  let state: ChatState = {
    ...record.state,
    turns: turns.map((turn): Turn => JSON.parse(turn)),
    activeTurn: first === undefined ? undefined : (JSON.parse(first) as ActiveTurn),
  };
  for (const action of actions) state = REDUCERS.chat(state, JSON.parse(action) as ChatAction);
  return { ...record, state: { ...record.state, turns: state.turns, activeTurn: state.activeTurn } };
}

/** Ends the turn that was running when the host died, in agreement with what `atRest` stored for its session. */
export function recovered(record: ChatRecord): ChatRecord {
  const { state } = record;
  if (!state.activeTurn) return record;
  const ended = REDUCERS.chat(cutShortCalls(state).reduce(REDUCERS.chat, state), {
    type: "chat/error",
    turnId: state.activeTurn.id,
    duration: 0,
    part: INTERRUPTED,
  });
  return { ...record, state: { ...ended, modifiedAt: state.modifiedAt } };
}

/** A text that belongs to a session, such as one side of an edit. */
export interface ContentRecord {
  readonly session: string;
  readonly text: string;
}

/** Whose a client id is. Only a host with `authorize` stores these. */
export interface ClientRecord {
  readonly principal: string;
}
