import type { ChatAction, ChatState, ClientActionMap, Problem, Result } from "@ahp/abstractions";
import { outcomeUnknown } from "../channels/problems.js";
import { turnGone } from "../sessions/problems.js";
import type { SentMessage } from "./sent-message.js";
import { type AnyTurn, errorOf, findInterrupted, findTurn } from "./turn-state.js";

/** Knows which of a chat's turns is a handle's, from before the host has named it to after a restart has renamed it. */
export class TurnLocator {
  readonly message?: SentMessage;
  id?: string;
  /** The turn as it was last seen. */
  turn?: AnyTurn;
  /** What it means if the chat has neither the turn nor its message. Absent while they may yet come. */
  #ifAbsent?: Problem;
  /** Set once a client has taken the message out of the queue. */
  withdrawn = false;

  /** With neither an id nor a message, it is the chat's latest turn. */
  constructor(id?: string, known?: AnyTurn, message?: SentMessage) {
    this.id = id;
    this.turn = known;
    this.message = message;
    if (!message) this.#ifAbsent = turnGone();
  }

  /** Looks for the turn, and remembers it. */
  find(state: ChatState): AnyTurn | undefined {
    const turn = this.#lookIn(state);
    if (!turn) return undefined;
    this.message?.done();
    this.id = turn.id;
    this.turn = turn;
    this.#ifAbsent = turnGone();
    return turn;
  }

  /** For a state that lacks the turn: why it will never come, or nothing if it still may. */
  whyAbsent(state: ChatState): Problem | undefined {
    if (this.id || !this.message?.waits(state)) return this.#ifAbsent;
    this.#ifAbsent = turnGone();
    return undefined;
  }

  /** Takes the outcome of the dispatch that was to start the turn. Gives its problem if it surely had no effect. */
  begun(result: Result<void>): Problem | undefined {
    if (result.ok) this.#ifAbsent ??= turnGone();
    else if (!result.problem.sent || result.problem.code === "PolicyRejected") return result.problem;
    // It may have taken effect, which only live state can tell.
    else this.#ifAbsent ??= result.problem.code === "Cancelled" ? outcomeUnknown("The prompt") : result.problem;
    return undefined;
  }

  /** Says whether the state can go unread, so that a waiting message does not search the history on every action. */
  takeBeforeStart(action: ChatAction, byClient: boolean): boolean {
    const { message } = this;
    this.id = message?.startedBy(action);
    if (this.id || (action.type === "chat/pendingMessageSet" && action.id === message?.id)) this.#ifAbsent = turnGone();
    if (action.type === "chat/pendingMessageRemoved" && action.id === message?.id) {
      if (!byClient) message.dequeued();
      // VS Code also echoes the removal of a message that it doesn't have, and which may yet reach it.
      else if (this.#ifAbsent?.code === "NotFound") this.withdrawn = true;
    }
    return !/^chat\/(turn|error|truncated|pendingMessage)/.test(action.type);
  }

  /** The action that stops the turn, if it is running or queued. */
  cancellation(state: ChatState, duration: number): ClientActionMap["chat"] | undefined {
    const turn = this.#lookIn(state);
    if (!turn) return this.message?.removal(state);
    return turn === state.activeTurn ? { type: "chat/turnCancelled", turnId: turn.id, duration } : undefined;
  }

  /** The action that reopens the turn, if it is the chat's last and nothing runs. */
  resumption(state: ChatState): ClientActionMap["chat"] | undefined {
    const turn = this.#lookIn(state);
    const isLast = turn && !state.activeTurn && turn === state.turns.at(-1);
    return isLast && errorOf(turn)?.resumable ? { type: "chat/turnResume", turnId: turn.id } : undefined;
  }

  #lookIn(state: ChatState): AnyTurn | undefined {
    if (!this.id && !this.message) return state.activeTurn ?? state.turns.at(-1);
    return findTurn(state, this.id, this.message?.id) ?? findInterrupted(state, this.turn);
  }
}
