import type { Message } from "@ahp/abstractions";
import type { Core } from "../host/core.js";
import { failure } from "./perform.js";
import { Run } from "./run.js";
import { type Plan, performTurn } from "./turn.js";

/** Runs at most one turn in each chat, and starts queued messages when a chat falls idle. */
export class Agent {
  readonly #core: Core;
  /** The latest turn that the agent took up, by chat. */
  readonly #turns = new Map<string, { readonly run: Run; readonly plan: Plan }>();

  constructor(core: Core) {
    this.#core = core;
  }

  /** Starts a turn on the host's own account, and returns its id. */
  startTurn(chat: string, message: Message, queuedMessageId?: string): string {
    const core = this.#core;
    const turnId = core.nextId("host-turn");
    core.apply(chat, { type: "chat/turnStarted", turnId, startedAt: core.timestamp(), message, queuedMessageId });
    this.runTurn(chat);
    return turnId;
  }

  runTurn(chat: string, plan: Plan = {}): void {
    const core = this.#core;
    const turn = core.channels.state("chat", chat)?.activeTurn;
    this.forget(chat);
    if (!turn || core.network.closed) return;
    const stage = { core, chat, turnId: turn.id };
    const run = new Run(stage, performTurn(stage, turn.message, plan));
    this.#turns.set(chat, { run, plan });
    run.proceed();
  }

  resumeTurn(chat: string): void {
    this.runTurn(chat, this.#turns.get(chat)?.plan);
  }

  chatChanged(chat: string): void {
    this.#turns.get(chat)?.run.chatChanged();
    // Later, so that the action which made the chat idle has had all its consequences.
    if (this.#nextQueued(chat)) queueMicrotask(() => this.#startQueued(chat));
  }

  forget(chat: string): void {
    this.#turns.get(chat)?.run.stop();
    this.#turns.delete(chat);
  }

  /** Ends every active turn as a crash would. */
  interrupt(): void {
    const core = this.#core;
    const error = { errorType: "executionInterrupted", message: "The host restarted during this turn." };
    for (const { uri: chat } of core.channels.all()) {
      const turnId = core.channels.state("chat", chat)?.activeTurn?.id;
      if (turnId !== undefined) core.apply(chat, failure({ core, chat, turnId }, error, true));
    }
  }

  close(): void {
    for (const chat of [...this.#turns.keys()]) this.forget(chat);
  }

  #nextQueued(chat: string) {
    const state = this.#core.channels.state("chat", chat);
    return state?.activeTurn || this.#core.network.closed ? undefined : state?.queuedMessages?.[0];
  }

  #startQueued(chat: string): void {
    const queued = this.#nextQueued(chat);
    if (!queued) return;
    this.#core.apply(chat, { type: "chat/pendingMessageRemoved", kind: "queued", id: queued.id });
    this.startTurn(chat, queued.message, queued.id);
  }
}
