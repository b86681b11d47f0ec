import type { Message } from "@ahp/abstractions";
import { pendingOf } from "@ahp/host/internal/rules";
import { failure } from "./perform.js";
import { Run } from "./run.js";
import type { Delegation, Facilities, Stage } from "./stage.js";
import { activeTurnOf, durationOf } from "./stage.js";
import { type Plan, performTurn } from "./turn.js";

/** Runs at most one turn in each chat, and starts queued messages when a chat falls idle. */
export class Agent {
  readonly #facilities: Facilities;
  /** The latest turn that the agent took up, by chat. */
  readonly #turns = new Map<string, { readonly run: Run; readonly plan: Plan; readonly stage: Stage }>();
  #closed = false;

  constructor(facilities: Facilities) {
    this.#facilities = facilities;
    facilities.channels.onApplied.add(({ kind, uri }) => kind === "chat" && this.#chatChanged(uri));
    facilities.channels.onRemoved.add(({ uri }) => this.#forget(uri));
    facilities.signIns.onGranted.add(() => {
      for (const { run } of this.#turns.values()) run.recheck();
    });
  }

  /** Starts a turn on the host's own account, and returns its id. */
  startTurn(chat: string, message: Message, queuedMessageId?: string): string {
    const { env, channels } = this.#facilities;
    const turnId = env.nextId("host-turn");
    channels.apply(chat, { type: "chat/turnStarted", turnId, startedAt: env.timestamp(), message, queuedMessageId });
    this.runTurn(chat);
    return turnId;
  }

  runTurn(chat: string, plan: Plan = {}, delegation?: Delegation): void {
    const turn = this.#facilities.channels.state("chat", chat)?.activeTurn;
    this.#forget(chat);
    if (!turn || this.#closed) return;
    const stage = this.#stageOf(chat, turn.id, delegation);
    // Later, so that the action which ends the turn has had all its consequences.
    const onStop = () => queueMicrotask(() => this.#stopped(stage));
    const run = new Run(stage, performTurn(stage, turn.message, plan), onStop);
    this.#turns.set(chat, { run, plan, stage });
    run.proceed();
  }

  resumeTurn(chat: string): void {
    this.runTurn(chat, this.#turns.get(chat)?.plan);
  }

  #chatChanged(chat: string): void {
    this.#turns.get(chat)?.run.recheck();
    // Later, so that the action which made the chat idle has had all its consequences.
    if (this.#nextQueued(chat)) queueMicrotask(() => this.#startQueued(chat));
  }

  #forget(chat: string): void {
    this.#turns.get(chat)?.run.stop();
    this.#turns.delete(chat);
  }

  /** Ends every active turn as a crash would. */
  interrupt(): void {
    const { channels } = this.#facilities;
    const error = { errorType: "executionInterrupted", message: "The host restarted during this turn." };
    for (const { uri: chat } of channels.all()) {
      const turnId = channels.state("chat", chat)?.activeTurn?.id;
      if (turnId !== undefined) channels.apply(chat, failure(this.#stageOf(chat, turnId), error, true));
    }
  }

  close(): void {
    this.#closed = true;
    for (const chat of [...this.#turns.keys()]) this.#forget(chat);
  }

  #stageOf(chat: string, turnId: string, delegation?: Delegation): Stage {
    const delegate: Stage["delegate"] = (child, steps, given) => this.runTurn(child, { remaining: [...steps] }, given);
    return { ...this.#facilities, chat, turnId, delegation, delegate };
  }

  /** Wakes the turn that waited for this one, and cancels its subagents unless they were meant to outlast it. */
  #stopped(stage: Stage): void {
    const { channels, chat, turnId, delegation } = stage;
    if (this.#closed) return;
    if (delegation) this.#turns.get(delegation.parent.chat)?.run.recheck();
    const ended = channels.state("chat", chat)?.turns.findLast(({ id }) => id === turnId);
    for (const { stage: child } of [...this.#turns.values()]) {
      if (child.delegation?.parent !== stage || !activeTurnOf(child)) continue;
      if (child.delegation.background && ended?.state === "complete") continue;
      channels.apply(child.chat, { type: "chat/turnCancelled", turnId: child.turnId, duration: durationOf(child) });
    }
  }

  #nextQueued(chat: string) {
    const state = this.#facilities.channels.state("chat", chat);
    if (!state || state.activeTurn || this.#closed) return undefined;
    return pendingOf(state).find(({ kind }) => kind === "queued");
  }

  #startQueued(chat: string): void {
    const queued = this.#nextQueued(chat);
    if (!queued) return;
    this.#facilities.channels.apply(chat, { type: "chat/pendingMessageRemoved", kind: "queued", id: queued.id });
    this.startTurn(chat, queued.message, queued.id);
  }
}
