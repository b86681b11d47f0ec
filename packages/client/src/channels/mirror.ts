import type { ChangesetFile, ChangesetState, ChatState, StateAction, Turn } from "@ahp/abstractions";
import { isDelta } from "./part-index.js";
import { type BusyChat, gainsByIndex, TurnRun } from "./turn-run.js";

export type Reducer<State> = (state: State, action: StateAction) => State;

/** A run of output ends at this length, so that a terminal's scrollback limit still bounds memory. */
const MAX_OUTPUT_CHARS = 1 << 20;

/** Consecutive actions of one kind, whose work can be done at once. */
interface Run<State> {
  /** Takes the action in if it continues the run, and says whether it did. */
  join(action: StateAction): boolean;
  /** The state after the whole run. */
  result(): State;
}

/** Pieces of output equal one piece of the joined text. */
function outputRun<State>(reduce: Reducer<State>, before: State, data: string): Run<State> {
  return {
    join(action) {
      if (action.type !== "terminal/data" || data.length > MAX_OUTPUT_CHARS) return false;
      data += action.data;
      return true;
    },
    result: () => reduce(before, { type: "terminal/data", data }),
  };
}

/** Files that are set one by one equal one new list. A map keeps their order just as the reducer does. */
function fileRun(after: ChangesetState): Run<ChangesetState> {
  const byId = new Map<string, ChangesetFile>();
  return {
    join(action) {
      if (action.type !== "changeset/fileSet") return false;
      if (!byId.size) for (const file of after.files) if (file) byId.set(file.id, file);
      // The list repeats an id or holds a null, which a map cannot.
      if (byId.size < after.files.length) return false;
      byId.set(action.file.id, action.file);
      return true;
    },
    result: () => ({ ...after, files: [...byId.values()] }),
  };
}

/** An action that changed the state shows which kind of state it is. */
function runFrom<State>(
  action: StateAction,
  reduce: Reducer<State>,
  before: State,
  after: State,
): Run<unknown> | undefined {
  if (action.type === "terminal/data") return outputRun(reduce, before, action.data);
  if (action.type === "changeset/fileSet") return fileRun(after as ChangesetState);
  const chat = after as BusyChat;
  const parts = chat.activeTurn?.responseParts;
  return Array.isArray(parts) && (isDelta(action) || gainsByIndex(action, parts))
    ? new TurnRun(reduce as Reducer<unknown> as Reducer<ChatState>, action, before as BusyChat, chat)
    : undefined;
}

const lacksText = (action: StateAction): boolean =>
  action.type === "terminal/data"
    ? typeof action.data !== "string"
    : isDelta(action) && typeof action.content !== "string";

/**
 * A channel's confirmed state. The first action of a run is reduced at once, which shows that the rest cannot make the
 * reducer throw. Those are put off until the state is read: streaming costs one copy for each read, not for each frame.
 */
export class Mirror<State> {
  readonly reduce: Reducer<State>;
  #state: State;
  #run?: Run<unknown>;
  #isBehind = false;
  /** A chat's history that nobody has read, so that further turns can be added to it with no copy. */
  #unreadTurns?: Turn[];

  constructor(reduce: Reducer<State>, state: State) {
    this.reduce = reduce;
    this.#state = state;
  }

  get state(): State {
    this.#unreadTurns = undefined;
    return this.#catchUp();
  }

  /** Returns whether the state may have changed. Throws if the action cannot be applied. */
  apply(action: StateAction): boolean {
    // The reducers ignore such an action, but its text is missing from the state.
    if (lacksText(action)) throw new TypeError("it has no text");
    if (this.#run?.join(action)) {
      this.#isBehind = true;
      return true;
    }
    const before = this.#catchUp();
    this.#run = undefined;
    const after = action.type === "chat/turnComplete" ? this.#endTurn(before, action) : this.reduce(before, action);
    // An action that changes nothing may be one that this channel's reducer ignores, so it starts no run.
    if (after === before) return false;
    this.#state = after;
    this.#run = runFrom(action, this.reduce, before, after);
    return true;
  }

  #catchUp(): State {
    if (this.#isBehind) this.#state = this.#run?.result() as State;
    this.#isBehind = false;
    return this.#state;
  }

  #endTurn(before: State, action: StateAction): State {
    const turns = this.#unreadTurns;
    const isUnread = turns && turns === (before as ChatState).turns;
    const start = isUnread ? { ...before, turns: [] } : before;
    const after = this.reduce(start, action) as State & ChatState;
    if (after === start) return before;
    if (isUnread) turns.push(...after.turns);
    this.#unreadTurns = isUnread ? turns : after.turns;
    return { ...after, turns: this.#unreadTurns };
  }
}
