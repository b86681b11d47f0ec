import type { ActionEnvelope, Problem, Result, Snapshot, SubscribeResult } from "@ahp/abstractions";
import type { Rpc } from "../rpc/rpc.js";
import { Backlog } from "../support/backlog.js";
import type { Backoff } from "../support/backoff.js";
import { deadline } from "../support/deadline.js";
import { ownTimeoutMs } from "../support/limits.js";
import { backlogOverflow, malformed, timedOut } from "../support/problems.js";
import { awaitingSnapshot } from "./problems.js";
import { isImplausibleJump } from "./replay-cursor.js";
import type { ChannelServices } from "./services.js";
import type { ChannelOptions } from "./types.js";

/** Why a channel was loaded again: the `ahp.reason` of the resync counter. */
export type ResyncReason = "unreadable" | "reducer" | "reconnect" | "outage" | "removal";

/** The channel that a loader gets snapshots for. */
export interface LoadTarget {
  readonly uri: string;
  readonly options: ChannelOptions;
  readonly needsSnapshot: boolean;
  readonly appliesActions: boolean;
  readonly mirror?: unknown;
  rpcToLoadOn(): Rpc | undefined;
  take(envelope: ActionEnvelope): void;
  /**
   * Replaces the state, or says why the snapshot is of no use. `delivered` are actions that are newer than the
   * snapshot, and that listeners have had already.
   */
  install(snapshot: Snapshot | undefined, rpc: Rpc, delivered: readonly ActionEnvelope[]): Problem | undefined;
  invalidate(problem: Problem, reason: ResyncReason): void;
  isFinal(problem: Problem): boolean;
  loadFailed(problem: Problem, isStalled: boolean): void;
  changed(): void;
  end(problem: Problem): void;
}

/** A channel whose `subscribe` is cut this often in a row may be the cause, as when its snapshot is too big for a relay. */
const SUSPECT_CUTS = 3;

/** How long actions wait behind a refresh. After that they go to the old state, so that a live channel is not behind. */
const HOLD_BACK_MS = 1_000;

interface Attempt {
  readonly abort: AbortController;
  /** Actions that came before the reply. The snapshot may or may not include them. */
  readonly early: Backlog<ActionEnvelope>;
  /** How many of those have been applied to the old state, because the reply is overdue. */
  delivered: number;
  isOverdue?: true;
  clearOverdueTimer?: () => void;
  /** A fault since `subscribe` was sent, which the snapshot may be too old to mend. */
  laterFault?: [Problem, ResyncReason];
  done?: Promise<void>;
}

/** Gets one channel its snapshots: sends `subscribe`, and decides when to send it again. */
export class Loader {
  readonly #services: ChannelServices;
  readonly #target: LoadTarget;
  readonly #backoff: Backoff;
  #attempt?: Attempt;
  #refreshWanted = false;
  #stopped = false;
  /** The failures since the last snapshot. */
  #failures: { cuts: number; slowTries: number; last?: Problem } = { cuts: 0, slowTries: 0 };
  #clearStallTimer?: () => void;
  #clearVerifyTimer?: () => void;
  /** The transport on which the host may be sending this channel. */
  #subscribedOn?: Rpc;

  constructor(services: ChannelServices, target: LoadTarget) {
    this.#services = services;
    this.#target = target;
    this.#backoff = services.status.newBackoff();
  }

  get busy(): boolean {
    return this.#attempt !== undefined;
  }

  get refreshing(): boolean {
    return this.busy || this.#refreshWanted;
  }

  /** Why the last `subscribe` failed, unless a snapshot has come since. */
  get problem(): Problem | undefined {
    return this.#failures.last;
  }

  /** Notes that a handshake has subscribed to the channel. */
  subscribedByHandshake(rpc: Rpc): void {
    this.#subscribedOn = rpc;
    // The channel may have been released while the reply was on its way.
    if (this.#stopped) this.#unsubscribe();
  }

  /** Keeps an action back while a snapshot is on its way, and says whether it did. */
  keepBack(envelope: ActionEnvelope): boolean {
    const attempt = this.#attempt;
    if (!attempt) return false;
    if (!attempt.early.add(envelope)) this.#target.invalidate(backlogOverflow(), "unreadable");
    else if (attempt.isOverdue) this.#deliverEarly(attempt);
    else if (this.#target.appliesActions) {
      attempt.clearOverdueTimer ??= this.#services.runtime.clock.setTimer(HOLD_BACK_MS, () => {
        attempt.isOverdue = true;
        this.#deliverEarly(attempt);
      });
    }
    return true;
  }

  refresh(): void {
    this.#refreshWanted = true;
    this.#backoff.cancel();
    void this.load();
  }

  /** Reads the channel again, to be sure of it. It stays live meanwhile, unless the snapshot is slow to come. */
  verify(): void {
    this.#clearVerifyTimer ??= this.#services.runtime.clock.setTimer(HOLD_BACK_MS, () => {
      this.#clearVerifyTimer = undefined;
      this.#target.invalidate(awaitingSnapshot(), "outage");
    });
    this.refresh();
  }

  /** After a fault: at once the first time, and with backoff if faults keep coming. News of a removal never waits. */
  reload(problem: Problem, reason: ResyncReason, isNews: boolean): void {
    if (this.#attempt) this.#attempt.laterFault ??= [problem, reason];
    else if (reason === "removal") this.#loadSoon();
    else if (!isNews) return;
    else if (this.#backoff.failed() === 1) this.#loadSoon();
    else this.#retryLater();
  }

  /** A suspect channel waits until the host is connected, so that it cannot keep the others from recovering. */
  recover(): Promise<void> | undefined {
    return this.#failures.cuts < SUSPECT_CUTS ? this.load() : undefined;
  }

  connected(): void {
    if (this.#failures.cuts < SUSPECT_CUTS) void this.load();
    else this.#retryLater();
  }

  disconnected(): void {
    this.#backoff.cancel();
    this.#stopStallTimer();
    this.#subscribedOn = undefined;
  }

  /** Subscribes, if there is a need and a way. Resolves when that has been answered. */
  load(): Promise<void> | undefined {
    const { uri, options, needsSnapshot } = this.#target;
    if (this.#attempt || this.#stopped || this.#backoff.waiting || !(needsSnapshot || this.#refreshWanted)) {
      return this.#attempt?.done;
    }
    const rpc = this.#target.rpcToLoadOn();
    if (!rpc) return undefined;
    const early = new Backlog<ActionEnvelope>(this.#services.runtime.limits);
    const attempt: Attempt = { abort: new AbortController(), early, delivered: 0 };
    const startedAt = this.#services.runtime.clock.now();
    const wasWanted = this.#refreshWanted;
    this.#attempt = attempt;
    this.#refreshWanted = false;
    this.#subscribedOn = rpc;
    if (!this.#clearStallTimer) this.#startStallTimer(rpc);
    const params = { channel: uri, view: options.view, delivery: options.delivery };
    const callOptions = { signal: attempt.abort.signal, slowTries: this.#failures.slowTries };
    attempt.done = new Promise((resolve) =>
      this.#services.call(rpc, "subscribe", params, callOptions, (result) => {
        resolve();
        attempt.clearOverdueTimer?.();
        if (this.#stopped) return;
        const problem = this.#finish(attempt, rpc, result);
        if (!problem) return;
        this.#refreshWanted ||= wasWanted;
        if (rpc.mayHaveBeenSlow(problem, startedAt)) this.#failures.slowTries++;
        this.#failed(rpc, problem);
      }),
    );
    return attempt.done;
  }

  stop(): void {
    this.#stopped = true;
    this.#backoff.cancel();
    this.#stopStallTimer();
    this.#stopVerifyTimer();
    this.#attempt?.clearOverdueTimer?.();
    this.#attempt?.abort.abort();
    this.#attempt = undefined;
    this.#unsubscribe();
  }

  #unsubscribe(): void {
    this.#subscribedOn?.notify("unsubscribe", { channel: this.#target.uri });
  }

  #deliverEarly(attempt: Attempt): void {
    while (this.#target.appliesActions) {
      const envelope = attempt.early.items[attempt.delivered];
      if (!envelope) return;
      attempt.delivered++;
      this.#target.take(envelope);
    }
  }

  #finish(attempt: Attempt, rpc: Rpc, result: Result<unknown>): Problem | undefined {
    const target = this.#target;
    const snapshot = result.ok ? (result.value as SubscribeResult | null)?.snapshot : undefined;
    const isNewer = ({ serverSeq }: ActionEnvelope): boolean => serverSeq > (snapshot?.fromSeq ?? Infinity);
    // An action with a wrong number may be in the snapshot, and would be applied twice.
    if (snapshot && attempt.early.items.some(({ serverSeq }) => isImplausibleJump(snapshot.fromSeq, serverSeq))) {
      attempt.laterFault ??= [malformed("actions out of order"), "unreadable"];
    }
    const delivered = attempt.early.items.slice(0, attempt.delivered);
    const waiting = attempt.early.items.slice(attempt.delivered);
    for (const envelope of waiting) if (!isNewer(envelope)) target.take(envelope);
    const problem = result.ok ? target.install(snapshot, rpc, delivered.filter(isNewer)) : result.problem;
    this.#attempt = undefined;
    if (!problem) {
      this.#failures = { cuts: 0, slowTries: 0 };
      this.#stopStallTimer();
      if (!this.#refreshWanted) this.#stopVerifyTimer();
      this.#backoff.succeeded();
      // A fault in the frames since `subscribe` was sent must show before anyone can take this state for live.
      if (attempt.laterFault) target.invalidate(...attempt.laterFault);
    }
    for (const envelope of waiting) if (isNewer(envelope)) target.take(envelope);
    if (problem) return problem;
    target.changed();
    this.#services.outbox.flush();
    if (this.#refreshWanted) void this.load();
    return undefined;
  }

  #failed(rpc: Rpc, problem: Problem): void {
    const failures = this.#failures;
    this.#backoff.failed();
    if (rpc.reason) {
      failures.cuts += problem.code === "LimitExceeded" ? SUSPECT_CUTS : 1;
      if (failures.cuts < SUSPECT_CUTS) return;
    } else if (this.#target.isFinal(problem)) {
      if (problem.rpc && !this.#target.mirror) this.#subscribedOn = undefined;
      this.#target.end(problem);
      return;
    } else {
      this.#retryLater();
      this.#services.outbox.flush();
    }
    failures.last = problem;
    this.#target.loadFailed(problem, !!rpc.reason && failures.cuts >= 2 * SUSPECT_CUTS);
    this.#services.runtime.report(problem);
  }

  /** Deferred, so that a burst of bad frames costs one snapshot. */
  #loadSoon(): void {
    if (this.#failures.cuts < SUSPECT_CUTS) this.#backoff.cancel();
    queueMicrotask(() => void this.load());
  }

  #retryLater(): void {
    if (!this.#stopped && this.#target.rpcToLoadOn()) this.#backoff.wait(() => void this.load());
  }

  /** Gives each wait on the channel an exit, when the transport is healthy and yet no snapshot comes. */
  #startStallTimer(rpc: Rpc): void {
    const { clock, limits, transfers } = this.#services.runtime;
    const ms = ownTimeoutMs(limits) * rpc.patienceFor(this.#failures.slowTries);
    const stall = (): void => {
      this.#startStallTimer(rpc);
      this.#target.loadFailed(this.problem ?? timedOut("subscribe", ms), true);
    };
    this.#clearStallTimer = deadline(clock, ms, undefined, stall, transfers);
  }

  #stopVerifyTimer(): void {
    this.#clearVerifyTimer?.();
    this.#clearVerifyTimer = undefined;
  }

  #stopStallTimer(): void {
    this.#clearStallTimer?.();
    this.#clearStallTimer = undefined;
  }
}
