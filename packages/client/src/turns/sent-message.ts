import type { ChatAction, ChatState, ClientActionMap } from "@ahp/abstractions";
import type { ActionChooser, Channel } from "../channels/types.js";
import type { HostConnection } from "../connection/types.js";
import { contextOf } from "../support/context.js";
import { deadline } from "../support/deadline.js";
import { MESSAGE_TAG } from "./turn-state.js";

/** How long an idle chat is given to start on its queue by itself. */
const STALL_MS = 1_000;
const NEVER = Infinity;

/** A message of ours on its way to becoming a turn, perhaps through the chat's queue. */
export class SentMessage {
  readonly id: string;
  readonly #channel: Channel<"chat">;
  readonly #host: HostConnection;
  readonly #onChange: () => void;
  #attempts = 0;
  #done = false;
  #stopTimer?: () => void;
  /** The delay of the latest timer, which a mere look at the state must not start again. */
  #delayMs?: number;
  /** Set from when the host takes it out of the queue until its turn is overdue. */
  #starting = false;

  constructor(id: string, channel: Channel<"chat">, host: HostConnection, onChange: () => void) {
    this.id = id;
    this.#channel = channel;
    this.#host = host;
    this.#onChange = onChange;
  }

  /** The id of its turn, if this action starts that. */
  startedBy(action: ChatAction): string | undefined {
    if (action.type !== "chat/turnStarted") return undefined;
    const ours = action.queuedMessageId === this.id || action.message?._meta?.[MESSAGE_TAG] === this.id;
    return ours ? action.turnId : undefined;
  }

  /** The action that takes it out of the queue, if it is there. */
  readonly removal = (state: ChatState): ClientActionMap["chat"] | undefined =>
    this.#entry(state) && { type: "chat/pendingMessageRemoved", kind: "queued", id: this.id };

  /** A host may take it out of the queue in one action and start its turn in the next. */
  dequeued(): void {
    this.#starting = true;
    this.#after(contextOf(this.#host).limits.requestTimeoutMs, () => {
      this.#starting = false;
      this.#onChange();
    });
  }

  /** Whether its turn is still to come. Sees to it that it does come. */
  waits(state: ChatState): boolean {
    const place = state.queuedMessages?.findIndex(({ id }) => id === this.id) ?? -1;
    if (place < 0) return this.#starting;
    // Each place in the queue has its own delay, so that two clients do not start at once.
    const delayMs = state.activeTurn ? NEVER : STALL_MS * 2 ** this.#attempts * (place + 1);
    if (this.#starting || delayMs !== this.#delayMs) this.#after(delayMs, () => void this.#start());
    this.#starting = false;
    return true;
  }

  /** It has become a turn, or never will. */
  done(): void {
    this.#done = true;
    this.#stopTimer?.();
  }

  #entry(state: ChatState) {
    return state.queuedMessages?.find(({ id }) => id === this.id);
  }

  #after(delayMs: number, callback: () => void): void {
    this.#stopTimer?.();
    this.#delayMs = delayMs;
    this.#stopTimer = deadline(contextOf(this.#host).clock, delayMs, undefined, callback);
  }

  /** After a turn that failed or was cancelled, VS Code leaves its queue alone. */
  async #start(): Promise<void> {
    const { id } = this;
    const startedAt = new Date(contextOf(this.#host).clock.now()).toISOString();
    const choose: ActionChooser<"chat"> = (state, confirmed) => {
      const message = this.#entry(state)?.message;
      if (this.#done || !message || state.activeTurn || confirmed.activeTurn) return undefined;
      return { type: "chat/turnStarted", turnId: id, queuedMessageId: id, startedAt, message };
    };
    this.#attempts++;
    // A slow link looks like an idle host, and the prompt would run twice. The reply comes after all that was missed.
    if ((await this.#host.request("ping", {})).ok) await this.#channel.dispatch(choose);
    this.#onChange();
  }
}
