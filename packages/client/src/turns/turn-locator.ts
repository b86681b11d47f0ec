import type { ChatAction, ChatState, ClientActionMap, Problem, Result, Turn } from "@ahp/abstractions";
import { outcomeUnknown } from "../channels/problems.js";
import type { Channel } from "../channels/types.js";
import type { HostConnection } from "../connection/types.js";
import type { AnyTurn } from "./parts.js";
import { turnGone, turnUntraceable } from "./problems.js";
import { messageIdsIn, type SentMessage } from "./sent-message.js";
import { errorOf, findInterrupted, historyOf, tagOf } from "./turn-state.js";

/** What was so when the turn or its message was last seen. If it is still so, the host has not rebuilt its history. */
interface Sighting {
  readonly handshake: unknown;
  /** The id of a turn that came before. */
  readonly earlierId?: string;
}

/** Knows which of a chat's turns is a handle's, from before the host has named it to after a restart has renamed it. */
export class TurnLocator {
  readonly message?: SentMessage;
  id?: string;
  /** The turn as it was last seen. */
  turn?: AnyTurn;
  /** Set once a client has taken the message out of the queue. */
  isWithdrawn?: boolean;
  readonly #host: HostConnection;
  /** What it means if the chat has neither the turn nor its message. Absent while they may yet come. */
  #ifAbsent?: () => Problem;
  /** The history up to this turn is known to lack ours, and is not searched again. */
  #searchedTo?: Turn;
  #sighting?: Sighting;
  /** Whether a snapshot has come since the sighting, so that actions may have been missed. */
  #hasGap = false;

  /** With neither an id nor a message, it is the chat's latest turn. */
  constructor(
    { host, channel }: { host: HostConnection; channel: Channel<"chat"> },
    { id, known }: { id?: string; known?: AnyTurn },
    message?: SentMessage,
  ) {
    this.#host = host;
    this.id = id;
    this.turn = known;
    this.message = message;
    if (message) this.#searchedTo = historyOf(channel.confirmed.getSnapshot().state).at(-1);
    else this.#ifAbsent = turnGone;
  }

  /** Looks for the turn, and remembers it. */
  find(state: ChatState): AnyTurn | undefined {
    const turn = this.#lookIn(state);
    const history = historyOf(state);
    if (!turn) {
      this.#searchedTo = history.at(-1);
      return undefined;
    }
    this.message?.done();
    this.id = turn.id;
    this.turn = turn;
    this.#sighted(history.at(turn === state.activeTurn ? -1 : -2));
    return turn;
  }

  /** For a state that lacks the turn: why it will never come, or nothing if it still may. */
  whyAbsent(state: ChatState): Problem | undefined {
    if (!this.id && this.message?.waits(state)) {
      // A message that has left the queue is not in sight, though its turn may yet start.
      if (this.message.removal(state)) this.#sighted(state.activeTurn ?? historyOf(state).at(-1));
      return undefined;
    }
    if (this.#ifAbsent !== turnGone || !this.#hasGap || !(this.message || this.turn)) return this.#ifAbsent?.();
    // Whether the host has restarted is not known until it is connected.
    if (!this.#handshake) return undefined;
    return this.#mayHaveRunUnseen(state) ? turnUntraceable() : turnGone();
  }

  /** Takes the outcome of the dispatch that was to start the turn. Gives its problem if it surely had no effect. */
  begun(result: Result<void>): Problem | undefined {
    if (result.ok) this.#ifAbsent ??= turnGone;
    else if (!result.problem.sent || result.problem.code === "PolicyRejected") return result.problem;
    // It may have taken effect, which only live state can tell.
    else this.#ifAbsent ??= () => (result.problem.code === "Cancelled" ? outcomeUnknown("The prompt") : result.problem);
    return undefined;
  }

  tookSnapshot(): void {
    this.#hasGap = true;
  }

  /** Takes an action that came before the turn had an id. */
  takeBeforeStart(action: ChatAction, byClient: boolean): void {
    const { message } = this;
    if (!message || !messageIdsIn(action).includes(message.id)) return;
    if (action.type === "chat/pendingMessageRemoved") {
      if (!byClient) message.dequeued();
      // A host may also echo the removal of a message that it doesn't have, and which may yet reach it.
      else if (this.#ifAbsent === turnGone) this.isWithdrawn = true;
      return;
    }
    if (action.type === "chat/turnStarted") this.id = action.turnId;
    this.#ifAbsent = turnGone;
    this.#hasGap = false;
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
    const isLast = turn && !state.activeTurn && turn === historyOf(state).at(-1);
    return isLast && errorOf(turn)?.resumable ? { type: "chat/turnResume", turnId: turn.id } : undefined;
  }

  get #handshake(): unknown {
    const connection = this.#host.state.getSnapshot();
    return connection.status === "connected" ? connection.handshake : undefined;
  }

  #sighted(earlier?: AnyTurn): void {
    this.#sighting = { handshake: this.#handshake, earlierId: earlier?.id };
    this.#ifAbsent = turnGone;
    this.#hasGap = false;
  }

  /** A history that was rebuilt has new ids, and may have lost whole turns. Some hosts also drop a message's tag. */
  #mayHaveRunUnseen(state: ChatState): boolean {
    const { handshake, earlierId } = this.#sighting ?? {};
    const turns = [...historyOf(state), state.activeTurn];
    const earlier = turns.findLastIndex((turn) => turn && turn.id === earlierId);
    if (handshake !== this.#handshake || earlier < 0) return true;
    const prompt = this.message?.text ?? this.turn?.message?.text;
    return turns.slice(earlier + 1).some((turn) => turn && !tagOf(turn) && turn.message?.text === prompt);
  }

  #lookIn(state: ChatState): AnyTurn | undefined {
    const { activeTurn } = state;
    const history = historyOf(state);
    const { id, message } = this;
    if (!id && !message) return activeTurn ?? history.at(-1);
    const matches = (turn?: AnyTurn) =>
      turn && (turn.id === (id || message?.id) || (message && tagOf(turn) === message.id));
    if (matches(activeTurn)) return activeTurn;
    const stop = history.findLast((turn) => turn && (matches(turn) || turn === this.#searchedTo));
    return matches(stop) ? stop : findInterrupted(state, this.turn);
  }
}
