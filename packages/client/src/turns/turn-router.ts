import type { Channel, EventOf } from "../channels/types.js";
import type { HostConnection } from "../connection/types.js";
import { contextOf } from "../support/context.js";
import { messageIdsIn } from "./sent-message.js";
import { pendingMessagesOf } from "./turn-state.js";
import { watchChat } from "./watch-chat.js";

/** What the router tells a turn's handle. */
export interface TurnListener {
  onEvent(event: EventOf<"chat">): void;
  /** The chat's store has changed, perhaps only by actions that `onEvent` has had. */
  onChatChange(): void;
  /** The session has just turned out to be one that the host could not set up. */
  onCreationFailed(): void;
  /** Something may have changed, so look at the state. */
  sync(): void;
}

const MOVES_QUEUE = /^chat\/(turn|error|truncated|pendingMessage|queuedMessages)/;

/**
 * Listens to a chat once for all of its turn handles. A handle whose message has yet to become a turn hears only what
 * concerns that message, so that a long queue adds nothing to the cost of each action.
 */
export class TurnRouter {
  readonly #host: HostConnection;
  readonly #session: Channel<"session">;
  readonly #chat: Channel<"chat">;
  readonly #started = new Set<TurnListener>();
  /** By message id. */
  readonly #waiting = new Map<unknown, TurnListener>();
  /** Whether those that wait may have been told of something while they could not act on it. */
  #isBehind = false;
  #cleanups: (() => void)[] = [];

  constructor(host: HostConnection, session: Channel<"session">, chat: Channel<"chat">) {
    this.#host = host;
    this.#session = session;
    this.#chat = chat;
  }

  add(listener: TurnListener, messageId?: string): void {
    if (messageId) this.#waiting.set(messageId, listener);
    else this.#started.add(listener);
    if (!this.#cleanups.length) this.#listen();
  }

  /** A message has become a turn, so its handle hears everything from now on. */
  promote(messageId?: string): void {
    const listener = this.#waiting.get(messageId);
    this.#waiting.delete(messageId);
    if (listener) this.#started.add(listener);
  }

  remove(listener: TurnListener, messageId?: string): void {
    this.#started.delete(listener);
    if (this.#waiting.delete(messageId)) queueMicrotask(() => this.#syncFirstInQueue());
    if (!this.#started.size && !this.#waiting.size) for (const cleanup of this.#cleanups.splice(0)) cleanup();
  }

  #listen(): void {
    const lifecycleNow = () => this.#session.confirmed.getSnapshot().state?.lifecycle;
    let lifecycle = lifecycleNow();
    this.#isBehind = !this.#isLive;
    this.#cleanups = [
      this.#chat.onEvent((event) => this.#onEvent(event)),
      watchChat(
        this.#chat,
        contextOf(this.#host).clock,
        () => this.#onChatChange(),
        () => this.#syncEveryone(),
      ),
      this.#host.state.subscribe(() => this.#syncEveryone()),
      this.#session.confirmed.subscribe(() => {
        const hasJustFailed = lifecycle !== "failed" && lifecycleNow() === "failed";
        lifecycle = lifecycleNow();
        for (const listener of [...this.#started]) {
          if (hasJustFailed) listener.onCreationFailed();
          listener.sync();
        }
      }),
    ];
  }

  get #everyone(): TurnListener[] {
    return [...this.#started, ...this.#waiting.values()];
  }

  get #isLive(): boolean {
    return this.#chat.confirmed.getSnapshot().status === "live";
  }

  #onEvent(event: EventOf<"chat">): void {
    for (const listener of event.type === "snapshot" ? this.#everyone : [...this.#started]) listener.onEvent(event);
    if (!this.#waiting.size) return;
    this.#isBehind ||= event.type === "snapshot" || "replayed" in event;
    if (event.type !== "action" || !MOVES_QUEUE.test(event.envelope.action.type)) return;
    for (const id of new Set(messageIdsIn(event.envelope.action))) this.#waiting.get(id)?.onEvent(event);
    this.#syncFirstInQueue();
  }

  #onChatChange(): void {
    for (const listener of this.#started) listener.onChatChange();
    if (this.#isBehind && this.#isLive) this.#syncEveryone();
  }

  #syncEveryone(): void {
    this.#isBehind = !this.#isLive;
    for (const listener of this.#everyone) listener.sync();
  }

  /** Only the first of our queued messages may have to start its own turn. */
  #syncFirstInQueue(): void {
    const state = this.#waiting.size ? this.#chat.confirmed.getSnapshot().state : undefined;
    const first = state && pendingMessagesOf(state).find((entry) => this.#waiting.has(entry?.id));
    this.#waiting.get(first?.id)?.sync();
  }
}
