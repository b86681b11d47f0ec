import {
  type ChatErrorAction,
  type ChatState,
  type ChatTurnCancelledAction,
  type ChatTurnCompleteAction,
  type ChatTurnStartedAction,
  type ChatTurnsLoadedAction,
  type ResponsePart,
  SessionStatus,
  type TurnState,
} from "@ahp/abstractions";
import { hasId } from "../shared/lists.js";
import { compact, patch } from "../shared/objects.js";
import { withActivity } from "../shared/status.js";
import { turnById } from "./parts.js";
import { dropPending, showsOneList } from "./pending-messages.js";
import { refreshAsUnread, refreshStatus } from "./status.js";
import { skipIfUnfinished } from "./tool-calls.js";

export function startTurn(state: ChatState, action: ChatTurnStartedAction, oneList: boolean): ChatState {
  const { turnId: id, startedAt, message, queuedMessageId } = action;
  const next = refreshAsUnread(
    patch(state, {
      activeTurn: compact({ id, startedAt, message, responseParts: [] }),
      modifiedAt: startedAt ?? state.modifiedAt,
    }),
  );
  // Before 1.1.0, an empty id names no message.
  if (queuedMessageId === "" && (oneList || showsOneList(state))) return dropPending(next, "");
  return queuedMessageId ? dropPending(next, queuedMessageId) : next;
}

export function endTurn(
  state: ChatState,
  action: ChatTurnCompleteAction | ChatTurnCancelledAction | ChatErrorAction,
  outcome: TurnState,
  lastPart?: ResponsePart,
): ChatState {
  const turn = turnById(state, action.turnId);
  if (!turn) return state;
  const { id, startedAt, message, usage } = turn;
  const responseParts = turn.responseParts.map(skipIfUnfinished).concat(lastPart ?? []);
  const duration = Number.isFinite(action.duration) ? Math.max(0, action.duration) : undefined;
  const ended = { id, startedAt, duration, message, responseParts, usage, state: outcome };
  const activity = outcome === "error" ? SessionStatus.Error : SessionStatus.Idle;
  return patch(state, {
    // V8 joins two arrays several times faster than it spreads one, or joins one to an object.
    turns: state.turns.concat([compact(ended)]),
    activeTurn: undefined,
    modifiedAt: addTime(startedAt, duration) ?? state.modifiedAt,
    status: withActivity(state.status, activity),
  });
}

// Engines disagree on every other format, and read a time with no zone in the machine's own.
const ISO_TIME = /^\d{4}-\d\d-\d\d([T ][\d:.]+)?(Z|[+-]\d\d:?\d\d)?$/i;

/** `null` unless the sum is a date. */
function addTime(start: string, durationMs = Number.NaN): string | null {
  const [text = "", time, zone] = ISO_TIME.exec(start) ?? [];
  return new Date(Date.parse(time && !zone ? `${text}Z` : text) + durationMs).toJSON();
}

export function resumeTurn(state: ChatState, turnId: string): ChatState {
  const turn = state.turns.at(-1);
  if (state.activeTurn || !turn || turn.id !== turnId || turn.state !== "error") return state;
  const { id, startedAt = state.modifiedAt, message, responseParts, usage } = turn;
  const lastPart = responseParts.at(-1);
  if (lastPart?.kind !== "error" || lastPart.resumable !== true) return state;
  return refreshAsUnread({
    ...state,
    turns: state.turns.slice(0, -1),
    activeTurn: compact({ id, startedAt, message, responseParts, usage }),
  });
}

export function truncate(state: ChatState, turnId: string | undefined): ChatState {
  const clearsAll = turnId === undefined;
  const kept = clearsAll ? 0 : state.turns.findIndex(hasId(turnId)) + 1;
  if (!clearsAll && !kept) return state;
  return refreshStatus(
    patch(state, {
      turns: state.turns.slice(0, kept),
      turnsNextCursor: clearsAll ? undefined : state.turnsNextCursor,
      activeTurn: undefined,
    }),
  );
}

export function loadTurns(state: ChatState, action: ChatTurnsLoadedAction): ChatState {
  const known = new Set(state.turns.map((turn) => turn.id));
  return patch(state, {
    turns: [...action.turns.filter((turn) => !known.has(turn.id)), ...state.turns],
    turnsNextCursor: action.turnsNextCursor,
  });
}
