import type { ChatDeltaAction, ChatReasoningAction, StateAction, TerminalDataAction } from "@ahp/abstractions";

export type Reducer<State> = (state: State, action: StateAction) => State;

type Append = ChatDeltaAction | ChatReasoningAction | TerminalDataAction;

/** Text that nobody reads is folded in at this length, so that a terminal's scrollback limit still bounds memory. */
const MAX_DEFERRED_CHARS = 1 << 20;

const isAppend = (action: StateAction): action is Append =>
  action.type === "chat/delta" || action.type === "chat/reasoning" || action.type === "terminal/data";

function continues(run: Append, action: Append): boolean {
  if (run.type === "terminal/data" || action.type === "terminal/data") return run.type === action.type;
  return run.type === action.type && run.partId === action.partId && run.turnId === action.turnId;
}

/**
 * A channel's confirmed state. A run of appends to one part equals one append of the joined text, so all but the first
 * are put off until the state is read: streaming then costs one copy for each read, not one for each frame.
 */
export class Mirror<State> {
  readonly #reduce: Reducer<State>;
  #state: State;
  /** The run's first action. It was reduced at once, which shows that the rest cannot make the reducer throw. */
  #run?: Append;
  #deferred = "";

  constructor(reduce: Reducer<State>, state: State) {
    this.#reduce = reduce;
    this.#state = state;
  }

  get state(): State {
    this.#fold();
    return this.#state;
  }

  /** Returns whether the state may have changed. Throws if the action cannot be applied. */
  apply(action: StateAction): boolean {
    const append = isAppend(action) ? action : undefined;
    if (append) {
      const text = append.type === "terminal/data" ? append.data : append.content;
      if (typeof text !== "string") throw new TypeError("it has no text");
      if (this.#run && continues(this.#run, append)) {
        this.#deferred += text;
        if (this.#deferred.length > MAX_DEFERRED_CHARS) this.#fold();
        return true;
      }
    }
    const before = this.state;
    this.#run = undefined;
    this.#state = this.#reduce(before, action);
    this.#run = append;
    return this.#state !== before;
  }

  #fold(): void {
    const run = this.#run;
    const text = this.#deferred;
    if (!run || !text) return;
    this.#deferred = "";
    this.#state = this.#reduce(
      this.#state,
      run.type === "terminal/data" ? { ...run, data: text } : { ...run, content: text },
    );
  }
}
