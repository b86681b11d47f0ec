import type { ChatAction, ChatState, ClientActionMap, Problem } from "@ahp/abstractions";
import type { ActionChooser, Channel } from "../channels/types.js";
import type { HostConnection } from "../connection/types.js";
import { QUEUE_STALL_MS } from "../dialect.js";
import { ownWait } from "../inputs/own-wait.js";
import { contextOf } from "../support/context.js";
import { deadline } from "../support/deadline.js";
import { ownTimeoutMs } from "../support/limits.js";
import { transfersOf } from "../support/transfers.js";
import { pendingMessagesOf, tagOf } from "./turn-state.js";

/** How many times a host may refuse or ignore the start of a queued message before the message is taken back. */
const START_ATTEMPTS = 3;

/** The ids under which an action may name a message. */
export function messageIdsIn(action: ChatAction): unknown[] {
  if (action.type === "chat/turnStarted") return [action.queuedMessageId, tagOf(action), action.turnId];
  return action.type === "chat/pendingMessageSet" || action.type === "chat/pendingMessageRemoved" ? [action.id] : [];
}

/** A message of ours on its way to becoming a turn, perhaps through the chat's queue. */
export class SentMessage {
  readonly id: string;
  readonly text: string;
  /** Set once the host has kept refusing to start it. */
  failure?: Problem;
  readonly #channel: Channel<"chat">;
  readonly #host: HostConnection;
  readonly #onChange: () => void;
  #attempts = 0;
  #refusals = 0;
  #isDone = false;
  #stopTimer?: () => void;
  /** The delay of the latest timer, which a mere look at the state must not start again. */
  #delayMs?: number;
  /** Set from when the host takes it out of the queue until its turn is overdue. */
  #isStarting = false;

  constructor(
    { id, text }: { id: string; text: string },
    { host, channel }: { host: HostConnection; channel: Channel<"chat"> },
    onChange: () => void,
  ) {
    this.id = id;
    this.text = text;
    this.#channel = channel;
    this.#host = host;
    this.#onChange = onChange;
  }

  /** The action that takes it out of the queue, if it is there. */
  readonly removal = (state: ChatState): ClientActionMap["chat"] | undefined => {
    const entry = this.#entry(state);
    return entry && { type: "chat/pendingMessageRemoved", kind: entry.kind ?? "queued", id: this.id };
  };

  /** A host may take it out of the queue in one action and start its turn in the next. */
  dequeued(): void {
    this.#isStarting = true;
    this.#after(ownTimeoutMs(contextOf(this.#host).limits), () => {
      this.#isStarting = false;
      this.#onChange();
    });
  }

  /** Whether its turn is still to come. On an idle chat, this also sets the timer that starts the turn. */
  waits(state: ChatState): boolean {
    const pending = pendingMessagesOf(state);
    const index = pending.findIndex((entry) => entry?.id === this.id);
    if (index < 0) return this.#isStarting;
    // Each place in the queue has its own delay, so that two clients do not start at once.
    const place = () => pending.slice(0, index).filter((entry) => entry?.kind !== "steering").length + 1;
    const delayMs = state.activeTurn ? Infinity : QUEUE_STALL_MS * 2 ** this.#attempts * place();
    if (this.#isStarting || delayMs !== this.#delayMs) this.#after(delayMs, () => void this.#start());
    this.#isStarting = false;
    return true;
  }

  /** It has become a turn, or never will. */
  done(): void {
    this.#isDone = true;
    this.#stopTimer?.();
  }

  #entry(state: ChatState) {
    return pendingMessagesOf(state).find((entry) => entry?.id === this.id);
  }

  #after(delayMs: number, callback: () => void): void {
    this.#stopTimer?.();
    this.#delayMs = delayMs;
    const context = contextOf(this.#host);
    this.#stopTimer = deadline(context.clock, delayMs, undefined, callback, transfersOf(context));
  }

  /** Starts the turn of a message that the host has left in the queue of an idle chat. */
  async #start(): Promise<void> {
    const { id } = this;
    const wait = ownWait(this.#host);
    const startedAt = new Date(contextOf(this.#host).clock.now()).toISOString();
    const choose: ActionChooser<"chat"> = (state, confirmed) => {
      const message = this.#entry(state)?.message;
      if (this.#isDone || !message || state.activeTurn || confirmed.activeTurn) return undefined;
      return { type: "chat/turnStarted", turnId: id, queuedMessageId: id, startedAt, message };
    };
    this.#attempts++;
    // A slow link looks like an idle host, and the prompt would run twice. The reply comes after all that was missed.
    const pinged = await this.#host.request("ping", {}, wait);
    const started = pinged.ok || pinged.problem.rpc ? await this.#channel.dispatch(choose, wait) : undefined;
    if (started && !started.ok && started.problem.sent && ++this.#refusals >= START_ATTEMPTS && !this.#isDone) {
      this.failure = started.problem;
      // Left in the queue, it could still run after the app has been told that it failed.
      void this.#channel.dispatch(this.removal, wait);
    }
    this.#onChange();
  }
}
