import { type ActiveTurn, AhpError, type ChatAction, type Problem, problem } from "@ahp/abstractions";
import type { Attempt, Change, Step } from "../sessions/change.js";
import type { LiveSession } from "../sessions/live-session.js";
import { closeReasoning, type Ending, endTurn, startNext } from "../sessions/turn-flow.js";
import { checkedCopy } from "../support/outgoing.js";
import { clip, messageOf, withoutSecrets } from "../support/problems.js";
import type { Runtime } from "../support/runtime.js";

/** Each action costs a reducer time in proportion to the turn's parts. */
const MAX_PARTS = 10_000;
const MAX_ERROR_LENGTH = 4_096;

export type ChatStep = Extract<Step, { kind: "chat" }>;

/** Adds to a turn, within one change. */
export interface Pen {
  readonly change: Change;
  /** The turn as it stands, before this change. */
  readonly turn: ActiveTurn;
  /** Applies an action that holds the agent's data, after checking it. */
  emit(action: ChatAction): void;
}

const tooMuch = (what: string) =>
  new AhpError(problem("LimitExceeded", `The agent wrote more than ${what} in one turn.`));

const storeFailure = (cause: unknown): Ending => ({
  type: "chat/error",
  part: { kind: "error", error: { errorType: "storeFailed", message: messageOf(cause) }, resumable: true },
});

/** Keeps one attempt at a turn within its bounds: whatever its agent does, only this turn can suffer. */
export class TurnWriter {
  readonly session: LiveSession;
  readonly chat: string;
  readonly turnId: string;
  readonly attempt: Attempt;
  /** The tokens that the agent has been given, which its connection may have replaced since. */
  readonly secrets = new Set<string>();
  readonly #runtime: Runtime;
  readonly #abort = new AbortController();
  /** By the id of a call or question. They are given `undefined` once the turn is over. */
  readonly #watchers = new Map<string, Set<(step: ChatStep | undefined) => void>>();
  #phase: "running" | "ending" | "over" = "running";
  #hasReturned = false;
  #written = 0;
  /** How the turn must end, once one of its writes has failed. */
  #broken: Ending | undefined;

  constructor(runtime: Runtime, session: LiveSession, chat: string, turnId: string, attempt: Attempt) {
    this.#runtime = runtime;
    this.session = session;
    this.chat = chat;
    this.turnId = turnId;
    this.attempt = attempt;
  }

  get signal(): AbortSignal {
    return this.#abort.signal;
  }

  get isRunning(): boolean {
    return this.#phase === "running";
  }

  /** Runs code that handles the agent's data. If it throws, the turn fails. */
  guard<T>(task: () => T): T | undefined {
    if (!this.isRunning) return undefined;
    try {
      return task();
    } catch (cause) {
      this.fail(cause);
      return undefined;
    }
  }

  /** Counts output against the turn's limit, and throws once it is over. */
  spend(size: number): void {
    const { maxTurnBytes } = this.#runtime.limits;
    this.#written += size;
    if (this.#written > maxTurnBytes) throw tooMuch(`${maxTurnBytes} bytes (maxTurnBytes)`);
  }

  /** A copy of the agent's data as it is now, counted against the limit. It is written later, when its turn comes. */
  take<T>(value: T): T {
    const json = JSON.stringify({ value });
    this.spend(json.length);
    return JSON.parse(json).value;
  }

  /** Broadcasts at once, and stores soon. Returns a promise only if other changes are ahead of it. */
  write(edit: (pen: Pen) => void): Promise<void> | undefined {
    return this.guard(() =>
      this.session.changeEagerly((change) => this.#edit(change, edit))?.catch((cause) => this.fail(cause)),
    );
  }

  /** Stores first. Gives `undefined` if the turn is over, or fails through this. */
  async writeDurably<T>(edit: (pen: Pen) => T): Promise<T | undefined> {
    if (!this.isRunning) return undefined;
    return this.session.inLane(async () => {
      try {
        return await this.session.changeInLane((change) => this.#edit(change, edit));
      } catch (cause) {
        if (this.#phase !== "over") this.#broken ??= storeFailure(cause);
        this.fail(cause);
        return undefined;
      }
    });
  }

  /** Waits for a step about a call or a question for which `look` has an answer. */
  watch<T>(id: string, look: (step: ChatStep) => T | undefined, signal?: AbortSignal): Promise<T | undefined> {
    if (!this.isRunning || signal?.aborted) return Promise.resolve(undefined);
    const watchers = this.#watchers.get(id) ?? new Set();
    this.#watchers.set(id, watchers);
    return new Promise((resolve) => {
      const watcher = (step: ChatStep | undefined): void => {
        const found = step && look(step);
        if (step && found === undefined) return;
        watchers.delete(watcher);
        signal?.removeEventListener("abort", giveUp);
        resolve(found);
      };
      const giveUp = () => watcher(undefined);
      signal?.addEventListener("abort", giveUp);
      watchers.add(watcher);
    });
  }

  observe(step: ChatStep): void {
    const { action } = step;
    const id = "toolCallId" in action ? action.toolCallId : "requestId" in action ? action.requestId : undefined;
    if (id !== undefined) for (const watcher of this.#watchers.get(id) ?? []) watcher(step);
  }

  /** The agent's `run` has returned. */
  complete(): void {
    this.#hasReturned = this.isRunning;
    this.end({ type: "chat/turnComplete" });
  }

  fail(cause: unknown): void {
    if (this.isRunning) this.end(this.#broken ?? this.#failure(cause));
  }

  /** Ends the turn after all that the agent has written so far, and starts the next. */
  end(ending: Ending): void {
    if (!this.isRunning) return;
    this.#phase = "ending";
    const edit = (change: Change): void => {
      if (this.#endIn(change, ending) && this.#phase !== "over")
        startNext(change, this.chat, this.#runtime.clock.now());
    };
    this.session.change(edit).catch((cause) => this.abandon(cause));
  }

  /**
   * Ends the turn although the store is failing. The store holds it as running, which a restart would read as a
   * resumable error, so that is what clients are told too. The queue waits.
   */
  abandon(cause: unknown): void {
    if (this.#phase === "over") return;
    this.#phase = "ending";
    const ending = storeFailure(cause);
    this.#broken = ending;
    // This fails only if the session has been disposed of meanwhile, and the turn with it.
    this.session
      .inLane(() => this.session.changeEagerlyInLane((change) => this.#endIn(change, ending)))
      .catch(() => {});
  }

  /** Takes no more from the agent, and tells it so. */
  stop(): void {
    if (this.#phase === "over") return;
    this.#phase = "over";
    for (const watchers of this.#watchers.values()) for (const watcher of watchers) watcher(undefined);
    if (!this.#hasReturned) this.#abort.abort(new AhpError(problem("Cancelled", "The turn has ended.")));
  }

  #endIn(change: Change, ending: Ending): boolean {
    if (change.find(this.chat)?.attempt !== this.attempt) return false;
    endTurn(change, this.chat, this.#broken ?? ending, this.#runtime.clock.now());
    return true;
  }

  #edit<T>(change: Change, edit: (pen: Pen) => T): T | undefined {
    const chat = change.find(this.chat);
    const turn = chat?.state.activeTurn;
    if (!turn || chat.attempt !== this.attempt || this.#broken) return undefined;
    const emit = (action: ChatAction): void => {
      const isNewPart = ["chat/responsePart", "chat/toolCallStart", "chat/inputRequested"].includes(action.type);
      if (isNewPart && turn.responseParts.length >= MAX_PARTS) throw tooMuch(`${MAX_PARTS} parts`);
      if (isNewPart) closeReasoning(change, this.chat, this.#runtime.clock.now());
      change.onChat(this.chat, checkedCopy(action));
    };
    try {
      return edit({ change, turn, emit });
    } catch (cause) {
      // Noted here, since the next write in the lane may run before this one's rejection is seen.
      this.#broken = this.#failure(cause);
      throw cause;
    }
  }

  #failure(cause: unknown): Ending {
    const known: Problem | undefined = AhpError.is(cause) ? cause.problem : undefined;
    const current = [...(this.attempt.sender.tokens?.values() ?? [])].map(({ token }) => token);
    const secrets = [...this.secrets, ...current];
    const message = clip(withoutSecrets(messageOf(cause), secrets), MAX_ERROR_LENGTH);
    const needsToken = known?.code === "ProviderAuthenticationRequired";
    const errorType = needsToken ? "authenticationRequired" : String(known?.code ?? "agentError");
    const { provider, uri } = this.session.ref;
    this.#runtime.report(problem("TurnFailed", `A turn of the agent "${provider}" in ${uri} failed: ${message}`));
    const resumable = known?.resumable === true || undefined;
    return { type: "chat/error", part: { kind: "error", error: { errorType, message }, resumable } };
  }
}
