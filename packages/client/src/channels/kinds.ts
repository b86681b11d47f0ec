import { type ChannelKind, fail, ok, type Result, type Snapshot, type TerminalState } from "@ahp/abstractions";
import { reducers } from "@ahp/reducers";
import { malformed } from "../support/problems.js";
import type { Reducer } from "./mirror.js";
import { trimScrollback } from "./scrollback.js";

/** A list that every state of the kind has, so that a channel held as the wrong kind fails at once. */
const REQUIRED_LIST: Partial<Record<ChannelKind, string>> = {
  root: "agents",
  session: "chats",
  chat: "turns",
  terminal: "content",
  changeset: "files",
  annotations: "annotations",
  automation: "entries",
  automationRun: "sessions",
};

export const isStateless = (kind: ChannelKind): kind is "otlp" | "mcp" => kind === "otlp" || kind === "mcp";

export const isKind = (kind: ChannelKind): boolean => isStateless(kind) || Object.hasOwn(reducers, kind);

// From here on a state is whatever the host sent for a channel that the app said was of this kind.

export function reducerFor(kind: ChannelKind, scrollback: number): Reducer<unknown> {
  if (isStateless(kind)) return (state) => state;
  const reduce = reducers[kind] as Reducer<unknown>;
  if (kind !== "terminal") return reduce;
  return (state, action) => {
    if (action.type !== "terminal/data") return reduce(state, action);
    // Room is made first where it can be: cutting text that has just been joined would copy the whole scrollback.
    const room = scrollback - action.data?.length;
    if (room > 0) return reduce(trimScrollback(state as TerminalState, room), action);
    return trimScrollback(reduce(state, action) as TerminalState, scrollback);
  };
}

/** A snapshot's state in today's form, as the host sent it in all else. */
export function stateIn(kind: ChannelKind, snapshot: Snapshot | undefined): Result<unknown> {
  if (isStateless(kind)) return ok(undefined);
  let state = snapshot?.state as Record<string, unknown> | undefined;
  if (kind === "automation" && state && !state.entries) {
    const { automations, ...rest } = state;
    state = { ...rest, entries: automations };
  }
  const list = REQUIRED_LIST[kind];
  return state && (!list || Array.isArray(state[list]))
    ? ok(state)
    : fail(malformed(`no ${kind} state for a channel that is held as one`));
}
