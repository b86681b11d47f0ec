import { type ChannelKind, fail, ok, type Result, type Snapshot, type TerminalState } from "@ahp/abstractions";
import { reducers, reducersFor } from "@ahp/reducers";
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

export function reducerFor(kind: ChannelKind, scrollback: number, version = ""): Reducer<unknown> {
  if (isStateless(kind)) return (state) => state;
  const reduce = reducersFor(version)[kind] as Reducer<unknown>;
  if (kind !== "terminal") return reduce;
  return (state, action) => {
    if (action.type !== "terminal/data") return reduce(state, action);
    // Room is made first where it can be: cutting text that has just been joined would copy the whole scrollback.
    const room = scrollback - action.data?.length;
    if (room > 0) return reduce(trimScrollback(state as TerminalState, room), action);
    return trimScrollback(reduce(state, action) as TerminalState, scrollback);
  };
}

/** A snapshot's state in today's form: `whole` as the host sent it, and `kept` as the store holds it. */
export function stateIn(
  kind: ChannelKind,
  snapshot: Snapshot | undefined,
  scrollback: number,
): Result<{ whole?: unknown; kept?: unknown }> {
  if (isStateless(kind)) return ok({});
  let whole = snapshot?.state as Record<string, unknown> | undefined;
  if (kind === "automation" && whole && !whole.entries) {
    const { automations, ...rest } = whole;
    whole = { ...rest, entries: automations };
  }
  const list = REQUIRED_LIST[kind];
  if (!whole || (list && !Array.isArray(whole[list]))) {
    return fail(malformed(`no ${kind} state for a channel that is held as one`));
  }
  try {
    return ok({
      whole,
      kept: kind === "terminal" ? trimScrollback(snapshot?.state as TerminalState, scrollback) : whole,
    });
  } catch {
    return fail(malformed("a malformed terminal state"));
  }
}
