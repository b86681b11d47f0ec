import type { ChatAction, ChatState, ClientActionMap } from "@ahp/abstractions";
import type { Channel } from "../host/types.js";
import { deadline } from "../wire/deadline.js";
import type { Runtime } from "../wire/runtime.js";
import { MESSAGE_TAG } from "./turn-state.js";

/** How long an idle chat is given to start on its queue by itself. */
const STALL_MS = 1_000;

/** A message of ours on its way to becoming a turn, perhaps through the chat's queue. */
export class SentMessage {
  readonly id: string;
  readonly #channel: Channel<"chat">;
  readonly #runtime: Runtime;
  #stopTimer?: () => void;
  #started = false;
  /** Set from when the host takes it out of the queue until its turn is overdue. */
  #starting = false;

  constructor(id: string, channel: Channel<"chat">, runtime: Runtime) {
    this.id = id;
    this.#channel = channel;
    this.#runtime = runtime;
  }

  /** The id of its turn, if this action starts that. */
  startedBy(action: ChatAction): string | undefined {
    if (action.type !== "chat/turnStarted") return undefined;
    const ours = action.queuedMessageId === this.id || action.message._meta?.[MESSAGE_TAG] === this.id;
    return ours ? action.turnId : undefined;
  }

  /** The action that takes it out of the queue, if it is there. */
  readonly removal = (state: ChatState): ClientActionMap["chat"] | undefined =>
    this.#entry(state) && { type: "chat/pendingMessageRemoved", kind: "queued", id: this.id };

  /** A host may take it out of the queue in one action and start its turn in the next. */
  dequeued(onOverdue: () => void): void {
    this.#starting = true;
    this.#after(this.#runtime.requestTimeoutMs, () => {
      this.#starting = false;
      onOverdue();
    });
  }

  /** Whether its turn is still to come. Sees to it that the queue moves. */
  waits(state: ChatState): boolean {
    if (!this.#entry(state)) return this.#starting;
    this.#after(state.activeTurn ? 0 : STALL_MS, () => void this.#nudge());
    return true;
  }

  /** It has become a turn, or never will. */
  done(): void {
    this.#started = true;
    this.#starting = false;
    this.#stopTimer?.();
  }

  #entry(state: ChatState) {
    return state.queuedMessages?.find(({ id }) => id === this.id);
  }

  #after(delayMs: number, callback: () => void): void {
    this.#stopTimer?.();
    this.#stopTimer = deadline(this.#runtime.clock, delayMs, undefined, callback);
  }

  /** After a turn that failed or was cancelled, VS Code leaves its queue alone until a message is set in it. */
  async #nudge(): Promise<void> {
    await this.#channel.dispatch((state) => {
      const entry = this.#entry(state);
      return entry && !state.activeTurn ? { ...entry, type: "chat/pendingMessageSet", kind: "queued" } : undefined;
    });
    // If its turn started while that was in flight, it has just been queued a second time.
    if (this.#started) void this.#channel.dispatch(this.removal);
  }
}
