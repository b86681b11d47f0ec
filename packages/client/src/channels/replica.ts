import type { ActionEnvelope, ChannelKind, Problem, Snapshot, TerminalState } from "@ahp/abstractions";
import type { Hub } from "../connection/hub.js";
import type { Rpc } from "../rpc/rpc.js";
import { Emitter } from "../support/emitter.js";
import { malformed, messageOf } from "../support/problems.js";
import { type Changes, keepIfSame, LOADING } from "../support/store.js";
import type { ChannelEvent, Synced } from "../support/types.js";
import { Dispatches, type Target } from "./dispatches.js";
import { isStateless, reducerFor, stateIn } from "./kinds.js";
import { Loader } from "./loader.js";
import { Mirror, type Reducer } from "./mirror.js";
import { awaitingSnapshot, released } from "./problems.js";
import { trimScrollback } from "./scrollback.js";
import type { ChannelOptions } from "./types.js";

/** A lease's listeners, and its side of what a replica does more rarely than tell them. */
export interface Holder extends Changes {
  /** Set while somebody waits for the channel, and no review is due yet. */
  isWaiting: boolean;
  /** The channel has ended, or may have become what somebody waits for. */
  review(): void;
  /** Whoever waits for the channel should give up, although it may yet load. */
  failed(problem: Problem): void;
}

/** What a replica needs from the set of all channels. */
export interface Registry {
  /** The connection on which this channel may be subscribed now, if any. */
  connectionFor(replica: Replica): Rpc | undefined;
  /** Takes each action and snapshot of the channels that list others: the root and sessions. */
  observed(replica: Replica, event: ChannelEvent): void;
  ended(replica: Replica): void;
}

/** Why a channel was loaded again: the `ahp.reason` of the resync counter. */
export type ResyncReason = "unreadable" | "reducer" | "reconnect" | "outage" | "removal";

/** The one copy of a channel that all its holders share, and what is known about whether it is right. */
export class Replica implements Target<unknown> {
  readonly #hub: Hub;
  readonly #registry: Registry;
  readonly #listsOthers: boolean;
  readonly kind: ChannelKind;
  readonly uri: string;
  readonly options: ChannelOptions;
  readonly reduce: Reducer<unknown>;
  readonly holders = new Set<Holder>();
  readonly events: Emitter<ChannelEvent>;
  readonly dispatches: Dispatches<unknown>;
  readonly loader: Loader;
  mirror?: Mirror<unknown>;
  /** The `serverSeq` up to which the mirror is complete. */
  seq = 0;
  /** The `serverSeq` of the last action that came live on this connection. */
  liveSeq = 0;
  /** Set while the channel needs a snapshot. Nothing but a snapshot clears it. */
  mark?: Problem = awaitingSnapshot();
  /** Set when actions were or may have been missed, so that later ones must not be reduced. Implies `mark`. */
  #gap = true;
  #wasLive = false;
  ended?: Problem;
  /** Set once a chat relies on this session for news of its removal, so that it is not given up lightly. */
  isWitness = false;
  #confirmed: Synced<unknown> = LOADING;
  #view: Synced<unknown> = LOADING;
  #viewIsCurrent = false;

  constructor(hub: Hub, registry: Registry, kind: ChannelKind, uri: string, options: ChannelOptions) {
    this.#hub = hub;
    this.#registry = registry;
    this.#listsOthers = kind === "root" || kind === "session";
    this.kind = kind;
    this.uri = uri;
    this.options = options;
    this.reduce = reducerFor(kind, hub.terminalScrollback);
    this.events = new Emitter(hub.runtime.report);
    this.dispatches = new Dispatches(hub, this);
    this.loader = new Loader(hub, this, () => registry.connectionFor(this));
  }

  get inStep(): boolean {
    return !this.mark && !this.loader.busy;
  }

  confirmed(): Synced<unknown> {
    const state = this.mirror?.state;
    const problem = this.mark ?? this.#hub.link.problem;
    let next: Synced<unknown> = LOADING;
    if (this.ended) next = { status: "ended", ...(this.mirror && { state }), problem: this.ended };
    else if (!problem) next = { status: "live", state };
    else if (this.#wasLive) next = { status: "stale", state, problem: this.#hub.link.problem ?? problem };
    this.#confirmed = keepIfSame(this.#confirmed, next);
    return this.#confirmed;
  }

  view(): Synced<unknown> {
    if (this.#viewIsCurrent) return this.#view;
    let next = this.confirmed();
    if (this.dispatches.size && next.status !== "loading" && this.mirror) {
      next = { ...next, state: this.dispatches.overlay(next.state) };
    }
    this.#view = keepIfSame(this.#view, next);
    this.#viewIsCurrent = true;
    return this.#view;
  }

  changed(): void {
    this.#viewIsCurrent = false;
    this.#wasLive ||= !this.mark && !this.#hub.link.problem;
    for (const holder of this.holders) {
      holder.announce();
      if (holder.isWaiting || this.ended) holder.review();
    }
    if (!this.holders.size && !this.dispatches.size && !this.ended) this.end(released());
  }

  failWaiters(problem: Problem): void {
    for (const holder of this.holders) holder.failed(problem);
  }

  receive(envelope: ActionEnvelope, replayed?: true): void {
    if (this.loader.hold(envelope)) this.dispatches.foresee(envelope);
    else this.take(envelope, replayed);
  }

  take(envelope: ActionEnvelope, replayed?: true): void {
    if (this.ended) return;
    const isNews = envelope.serverSeq > this.seq;
    const fresh = isNews && !this.#gap;
    if (fresh) {
      this.seq = envelope.serverSeq;
      try {
        if (envelope.rejectionReason == null && this.mirror?.apply(envelope.action)) this.changed();
      } catch (cause) {
        const problem = malformed(`a ${envelope.action.type} action that cannot be applied: ${messageOf(cause)}`);
        this.refuse(problem, "reducer", cause);
      }
    }
    this.dispatches.observe(envelope, isNews);
    if (!this.#listsOthers && !this.events.size && !this.#hub.events.size) return;
    const event: ChannelEvent = { type: "action", channel: this.uri, envelope, ...(replayed && { replayed }) };
    if (fresh && !this.#gap) this.emit(event);
    if (this.#listsOthers && (fresh || this.#gap)) this.#registry.observed(this, event);
  }

  /** For an action that can be read, but not applied. */
  refuse(problem: Problem, reason: ResyncReason, cause?: unknown): void {
    this.#hub.runtime.telemetry.instruments.malformed.add(1);
    this.invalidate(problem, reason);
    this.#hub.runtime.report(problem, cause);
  }

  /** Replaces the state, or says why the snapshot is of no use. */
  install(snapshot: Snapshot | undefined, rpc?: Rpc): Problem | undefined {
    const read = stateIn(this.kind, snapshot);
    if (!read.ok) return read.problem;
    const unbroken = this.#gap ? undefined : rpc;
    let state = read.value;
    try {
      if (this.kind === "terminal") state = trimScrollback(state as TerminalState, this.#hub.terminalScrollback);
    } catch {
      return malformed("a malformed terminal state");
    }
    this.mirror = new Mirror(this.reduce, state);
    this.seq = snapshot?.fromSeq ?? 0;
    this.mark = undefined;
    this.#gap = false;
    this.changed();
    if (isStateless(this.kind)) return undefined;
    this.dispatches.resolveBy(state, unbroken);
    const event = this.snapshotEvent(read.value);
    this.emit(event);
    if (this.#listsOthers) this.#registry.observed(this, event);
    return undefined;
  }

  snapshotEvent(state: unknown): ChannelEvent {
    return { type: "snapshot", channel: this.uri, state: state as Snapshot["state"], fromSeq: this.seq };
  }

  emit(event: ChannelEvent): void {
    this.events.emit(event);
    this.#hub.events.emit(event);
  }

  /** Marks the channel as needing a snapshot. After an outage or a removal its actions can still be followed. */
  invalidate(problem: Problem, reason: ResyncReason): void {
    if (this.ended) return;
    const isNews = !this.mark;
    if (isNews && !isStateless(this.kind))
      this.#hub.runtime.telemetry.instruments.resyncs.add(1, { "ahp.reason": reason });
    this.mark ??= problem;
    this.#gap ||= reason !== "outage" && reason !== "removal";
    this.changed();
    if (reason !== "reconnect" && reason !== "outage") this.loader.reload(problem, reason, isNews);
  }

  end(problem: Problem): void {
    if (this.ended) return;
    this.ended = problem;
    this.#registry.ended(this);
    this.dispatches.abandon(problem);
    this.changed();
  }
}
