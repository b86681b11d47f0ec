import type { ActionEnvelope, ChannelKind, ChatState, Problem, Snapshot, StateAction } from "@ahp/abstractions";
import type { Rpc } from "../rpc/rpc.js";
import { Emitter } from "../support/emitter.js";
import { malformed, messageOf } from "../support/problems.js";
import { keepIfSame, LOADING } from "../support/store.js";
import type { ChannelEvent, Synced } from "../support/types.js";
import { Dispatches, type DispatchTarget } from "./dispatches.js";
import { isStateless, reducerFor, stateIn } from "./kinds.js";
import { Loader, type LoadTarget, type ResyncReason } from "./loader.js";
import { Mirror, type Reducer } from "./mirror.js";
import { isDelta } from "./part-index.js";
import { awaitingSnapshot, released } from "./problems.js";
import { isImplausibleJump } from "./replay-cursor.js";
import type { ChannelServices } from "./services.js";
import { SteeringCheck } from "./steering-check.js";
import { appliesActions, needsSnapshot, type SyncEvent, type SyncState, toSynced, transition } from "./sync-state.js";
import type { ChannelOptions } from "./types.js";

/** A lease, as its replica sees it. */
export interface Holder {
  /** Tells the lease's listeners of a change. */
  announce(): void;
  /** Whether it wants `review` at the next change. It gets that at the channel's end in any case. */
  readonly isWaiting: boolean;
  review(): void;
  /** Whoever waits for the channel should give up, although it may yet load. */
  failed(problem: Problem): void;
}

/** What a replica needs from the set of all channels. */
export interface Registry {
  /** The transport on which this channel may be subscribed now, if any. */
  rpcFor(replica: Replica): Rpc | undefined;
  /** Whether a failed `subscribe` ends the channel. Otherwise it is tried again. */
  isFinal(replica: Replica, problem: Problem): boolean;
  /** Takes each action and snapshot of the channels that list others: the root and sessions. */
  observed(replica: Replica, event: ChannelEvent): void;
  stalled(replica: Replica): void;
  ended(replica: Replica, problem: Problem): void;
}

/** The one copy of a channel that all its holders share, and what is known about whether it is right. */
export class Replica implements DispatchTarget, LoadTarget {
  readonly #services: ChannelServices;
  readonly #registry: Registry;
  readonly #listsOthers: boolean;
  readonly #holders = new Set<Holder>();
  readonly #steering?: SteeringCheck;
  readonly kind: ChannelKind;
  readonly uri: string;
  readonly options: ChannelOptions;
  /** Whether the host may merge this channel's actions, and send them later than those of other channels. */
  readonly isBatched: boolean;
  readonly events: Emitter<ChannelEvent>;
  readonly dispatches: Dispatches;
  readonly loader: Loader;
  #sync: SyncState;
  #mirror?: Mirror<unknown>;
  /** The `serverSeq` up to which the mirror is complete. */
  #seq = 0;
  /** The `serverSeq` of the last action that was applied on top of the snapshot. */
  #appliedSeq = 0;
  /** The `serverSeq` of the last action that came live on this transport. */
  #liveSeq = 0;
  #confirmed: Synced<unknown> = LOADING;
  #view: Synced<unknown> = LOADING;
  #viewIsCurrent = false;

  constructor(services: ChannelServices, registry: Registry, kind: ChannelKind, uri: string, options: ChannelOptions) {
    this.#services = services;
    this.#registry = registry;
    this.#listsOthers = kind === "root" || kind === "session";
    this.#steering = kind === "chat" ? new SteeringCheck(() => this.#mirror?.state as ChatState) : undefined;
    this.#sync = { tag: "loading", outage: services.status.problem };
    this.kind = kind;
    this.uri = uri;
    this.options = options;
    this.isBatched = !!options.delivery?.maxLatencyMs;
    this.events = new Emitter(services.runtime.report);
    this.dispatches = new Dispatches(services, this);
    this.loader = new Loader(services, this);
  }

  /** The host's state. It is boxed because a stateless channel's is `undefined`. */
  get mirror(): { readonly state: unknown; readonly reduce: Reducer<unknown> } | undefined {
    return this.#mirror;
  }

  get needsSnapshot(): boolean {
    return needsSnapshot(this.#sync);
  }

  get appliesActions(): boolean {
    return appliesActions(this.#sync);
  }

  get inStep(): boolean {
    return !this.needsSnapshot && !this.loader.busy;
  }

  /** Why it has ended, once it has. */
  get ended(): Problem | undefined {
    return this.#sync.tag === "ended" ? this.#sync.problem : undefined;
  }

  get loadProblem(): Problem | undefined {
    return this.loader.problem;
  }

  /** Returns a function that lets go. The channel ends when nobody holds it and no dispatch is under way. */
  hold(holder: Holder): () => void {
    this.#holders.add(holder);
    return () => {
      this.#holders.delete(holder);
      // An action that the holder left waiting may choose to do nothing now.
      if (!this.#holders.size || this.dispatches.size) this.changed();
    };
  }

  confirmed(): Synced<unknown> {
    this.#confirmed = keepIfSame(this.#confirmed, toSynced(this.#sync, this.#mirror?.state));
    return this.#confirmed;
  }

  /** `confirmed` with this client's pending actions on top. */
  view(): Synced<unknown> {
    if (this.#viewIsCurrent) return this.#view;
    let next = this.confirmed();
    if (this.dispatches.size && next.status !== "loading" && this.#mirror) {
      next = { ...next, state: this.dispatches.overlay(this.#mirror) };
    }
    this.#view = keepIfSame(this.#view, next);
    this.#viewIsCurrent = true;
    return this.#view;
  }

  snapshotEvent(state = this.#mirror?.state): ChannelEvent {
    return { type: "snapshot", channel: this.uri, state: state as Snapshot["state"], fromSeq: this.#seq };
  }

  changed(): void {
    this.#viewIsCurrent = false;
    for (const holder of this.#holders) {
      holder.announce();
      if (holder.isWaiting || this.ended) holder.review();
    }
    if (!this.#holders.size && !this.dispatches.size) this.end(released());
  }

  receive(envelope: ActionEnvelope, replayed?: true): void {
    const { serverSeq } = envelope;
    // Such an action would pass for one that is in the state already, and be lost.
    const isOutOfOrder = (!replayed && serverSeq < this.#liveSeq) || isImplausibleJump(serverSeq, this.#seq);
    if (!replayed) this.#liveSeq = serverSeq;
    if (isOutOfOrder && (appliesActions(this.#sync) || this.loader.busy)) {
      this.#seq = serverSeq;
      this.#refuse(malformed("actions out of order"), "unreadable");
    }
    if (this.loader.keepBack(envelope)) {
      this.dispatches.foresee(envelope);
      // The snapshot may be long in coming, and news of a removal must not wait for it.
      if (this.#listsOthers && !this.appliesActions) {
        this.#registry.observed(this, { type: "action", channel: this.uri, envelope });
      }
    } else {
      // Either it repeats what the snapshot holds, or one of the two numbers is wrong. Only a new snapshot can tell.
      if (serverSeq < this.#seq && !replayed && !this.isBatched && !this.needsSnapshot) this.loader.verify();
      this.take(envelope, replayed);
    }
  }

  /** The path of every delta. It changes the sync state only for an action that cannot be applied. */
  take(envelope: ActionEnvelope, replayed?: true): void {
    if (this.#sync.tag === "ended") return;
    const isNews = envelope.serverSeq > this.#seq;
    const applied = isNews && appliesActions(this.#sync) && this.#apply(envelope);
    if (this.dispatches.size) this.dispatches.observe(envelope, isNews, applied);
    if (applied && !isDelta(envelope.action) && this.#steering?.isInDoubt(envelope.action)) this.loader.verify();
    if (!this.#listsOthers && !this.events.hasListeners && !this.#services.events.hasListeners) return;
    const event: ChannelEvent = { type: "action", channel: this.uri, envelope, ...(replayed && { replayed }) };
    if (applied) this.#emit(event);
    if (this.#listsOthers && (applied || !appliesActions(this.#sync))) this.#registry.observed(this, event);
  }

  install(snapshot: Snapshot | undefined, rpc?: Rpc, delivered: readonly ActionEnvelope[] = []): Problem | undefined {
    const { terminalScrollback, handshake } = this.#services;
    const read = stateIn(this.kind, snapshot, terminalScrollback);
    if (!read.ok) return read.problem;
    const unbrokenOn = appliesActions(this.#sync) ? rpc : undefined;
    this.#mirror = new Mirror(reducerFor(this.kind, terminalScrollback, handshake()?.protocolVersion), read.value.kept);
    this.#seq = snapshot?.fromSeq ?? 0;
    this.#appliedSeq = 0;
    this.#move({ type: "snapshot" });
    for (const envelope of delivered) this.#apply(envelope);
    if (isStateless(this.kind)) return undefined;
    this.dispatches.snapshotInstalled(unbrokenOn);
    const event = this.snapshotEvent(delivered.length ? undefined : read.value.whole);
    this.#emit(event);
    if (this.#listsOthers) this.#registry.observed(this, event);
    return undefined;
  }

  /** Notes that the channel needs a snapshot. After an outage or a removal its actions can still be followed. */
  invalidate(problem: Problem, reason: ResyncReason): void {
    if (this.ended) return;
    const isNews = !this.needsSnapshot;
    if (isNews && !isStateless(this.kind)) {
      this.#services.runtime.telemetry.instruments.resyncs.add(1, { "ahp.reason": reason });
    }
    this.#move({ type: reason === "outage" || reason === "removal" ? "mayBeReplaced" : "mayHaveMissed", problem });
    if (reason !== "reconnect" && reason !== "outage") this.loader.reload(problem, reason, isNews);
  }

  /** Takes the news that a replay goes on from `cursor`. */
  resumedFrom(cursor: number): void {
    // An action beyond the cursor had a wrong number, and would hide the replayed ones that have lower numbers.
    if (this.#appliedSeq > cursor) this.invalidate(awaitingSnapshot(), "reconnect");
  }

  connectionChanged(): void {
    const { problem, refusal, stopped, isClosed } = this.#services.status;
    this.#move(problem ? { type: "disconnected", problem } : { type: "connected" });
    if (!problem) {
      this.loader.connected();
      return;
    }
    this.loader.disconnected();
    this.#liveSeq = 0;
    // Nothing of a stateless channel is replayed, and a replay would repeat actions that batching had merged.
    if (isStateless(this.kind) || this.isBatched) this.invalidate(awaitingSnapshot(), "reconnect");
    if (stopped && isClosed) this.end(stopped);
    else if (stopped) this.dispatches.abandon(stopped);
    if (refusal) this.#failWaiters(refusal);
  }

  rpcToLoadOn(): Rpc | undefined {
    return this.#registry.rpcFor(this);
  }

  isFinal(problem: Problem): boolean {
    return this.#registry.isFinal(this, problem);
  }

  loadFailed(problem: Problem, isStalled: boolean): void {
    this.#move({ type: isStalled ? "loadStalled" : "loadFailed", problem });
    this.#failWaiters(problem);
    if (!isStalled) return;
    if (this.needsSnapshot) this.dispatches.giveUpOnEchoes();
    this.dispatches.refuseUnsent(problem);
    this.#registry.stalled(this);
  }

  end(problem: Problem): void {
    if (this.ended) return;
    this.#sync = transition(this.#sync, { type: "ended", problem });
    this.loader.stop();
    this.#registry.ended(this, problem);
    this.dispatches.abandon(problem);
    this.changed();
  }

  #move(event: SyncEvent): void {
    this.#sync = transition(this.#sync, event);
    this.changed();
  }

  /** Says whether the state is still complete. */
  #apply({ serverSeq, rejectionReason, action }: ActionEnvelope): boolean {
    this.#seq = this.#appliedSeq = serverSeq;
    try {
      if (rejectionReason == null && this.#mirror?.apply(action)) this.changed();
      return true;
    } catch (cause) {
      this.#refuse(this.#cannotApply(action, cause), "reducer", cause);
      return false;
    }
  }

  #cannotApply({ type }: StateAction, cause: unknown): Problem {
    return malformed(this.#services.runtime.quote(`a ${type} action that cannot be applied: ${messageOf(cause)}`));
  }

  #refuse(problem: Problem, reason: ResyncReason, cause?: unknown): void {
    const { telemetry, report } = this.#services.runtime;
    telemetry.instruments.malformed.add(1);
    this.invalidate(problem, reason);
    report(problem, cause);
  }

  #failWaiters(problem: Problem): void {
    for (const holder of this.#holders) holder.failed(problem);
  }

  #emit(event: ChannelEvent): void {
    this.events.emit(event);
    this.#services.events.emit(event);
  }
}
