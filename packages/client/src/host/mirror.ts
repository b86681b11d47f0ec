import type { ChangesetFile, ChangesetState, StateAction } from "@ahp/abstractions";

export type Reducer<State> = (state: State, action: StateAction) => State;

/** A run ends at this length, so that a terminal's scrollback limit still bounds memory. */
const MAX_RUN_CHARS = 1 << 20;

/** Consecutive actions that together equal one. */
interface Run {
  /** Takes the action in if it continues the run, and says whether it did. */
  join(action: StateAction): boolean;
  /** The one action that does the whole run's work on the state that it starts from. */
  sum(): StateAction;
}

type Append = Extract<StateAction, { type: "chat/delta" | "chat/reasoning" | "terminal/data" }>;
type AppendFields = { type: string; turnId?: string; partId?: string; content?: unknown; data?: unknown };

const isAppend = (action: StateAction): action is Append =>
  action.type === "chat/delta" || action.type === "chat/reasoning" || action.type === "terminal/data";

const textIn = (action: AppendFields): unknown => (action.type === "terminal/data" ? action.data : action.content);

/** Appends to one part equal one append of the joined text. */
class TextRun implements Run {
  readonly #type: string;
  readonly #turnId?: string;
  readonly #partId?: string;
  #text: string;

  constructor(first: AppendFields) {
    const text = textIn(first);
    if (typeof text !== "string") throw new TypeError("it has no text");
    this.#type = first.type;
    this.#turnId = first.turnId;
    this.#partId = first.partId;
    this.#text = text;
  }

  join(action: AppendFields): boolean {
    if (action.type !== this.#type || action.partId !== this.#partId || action.turnId !== this.#turnId) return false;
    const text = textIn(action);
    if (typeof text !== "string" || this.#text.length > MAX_RUN_CHARS) return false;
    this.#text += text;
    return true;
  }

  sum(): StateAction {
    const text = this.#text;
    return { type: this.#type, turnId: this.#turnId, partId: this.#partId, content: text, data: text } as Append;
  }
}

/** Files that are set one by one equal one new list. A map keeps their order just as the reducer does. */
function fileRun(files: readonly ChangesetFile[]): Run {
  const byId = new Map<string, ChangesetFile>();
  return {
    join(action) {
      if (action.type !== "changeset/fileSet") return false;
      if (!byId.size) for (const file of files) byId.set(file.id, file);
      // The list repeats an id, which a map cannot.
      if (byId.size < files.length) return false;
      byId.set(action.file.id, action.file);
      return true;
    },
    sum: () => ({ type: "changeset/contentChanged", files: [...byId.values()] }),
  };
}

/**
 * A channel's confirmed state. The first action of a run is reduced at once, which shows that the rest cannot make the
 * reducer throw. Those are put off until the state is read: streaming costs one copy for each read, not for each frame.
 */
export class Mirror<State> {
  readonly #reduce: Reducer<State>;
  #state: State;
  #run?: Run;
  /** Each read starts again from here, since V8 is several times slower at copying a copy of a copy. */
  #runStart: State;
  #isBehind = false;

  constructor(reduce: Reducer<State>, state: State) {
    this.#reduce = reduce;
    this.#state = this.#runStart = state;
  }

  get state(): State {
    if (this.#isBehind && this.#run) this.#state = this.#reduce(this.#runStart, this.#run.sum());
    this.#isBehind = false;
    return this.#state;
  }

  /** Returns whether the state may have changed. Throws if the action cannot be applied. */
  apply(action: StateAction): boolean {
    if (this.#run?.join(action)) {
      this.#isBehind = true;
      return true;
    }
    const before = this.state;
    this.#run = undefined;
    const run = isAppend(action) ? new TextRun(action) : undefined;
    const after = this.#reduce(before, action);
    this.#runStart = run ? before : after;
    this.#state = after;
    // An action that changes nothing may be one that this channel's reducer ignores, so it starts no run.
    if (after === before) return false;
    this.#run = action.type === "changeset/fileSet" ? fileRun((after as ChangesetState).files) : run;
    return true;
  }
}
