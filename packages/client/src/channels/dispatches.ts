import { type ActionEnvelope, fail, ok, type Problem, type Result, type StateAction } from "@ahp/abstractions";
import { isEffectOf, mayLackEcho, showsEffect } from "../dialect.js";
import type { Rpc } from "../rpc/rpc.js";
import { deadline, refusalToWait } from "../support/deadline.js";
import { copyOf } from "../support/plain-data.js";
import { cancelled, timedOut, withSent } from "../support/problems.js";
import { type ConfirmedState, type Intent, Overlay } from "./overlay.js";
import { connectionReplaced, invalidAction, notConnected, outcomeUnknown, rejected, withdrawn } from "./problems.js";
import type { ChannelServices, UnsentCall } from "./services.js";
import type { CallOptions } from "./types.js";

/** The channel that dispatches go to. */
export interface DispatchTarget {
  readonly uri: string;
  readonly mirror: ConfirmedState | undefined;
  /** Whether an action sent now would be judged against, and echoed after, the state that we hold. */
  readonly inStep: boolean;
  /** Why the channel's last `subscribe` failed, if it did. */
  readonly loadProblem: Problem | undefined;
  changed(): void;
}

interface Dispatch extends UnsentCall {
  readonly intent: Intent;
  readonly options: CallOptions;
  readonly resolve: (result: Result<void>) => void;
  clearDeadline?: () => void;
}

interface Sent {
  readonly dispatch: Dispatch;
  readonly action: StateAction;
  readonly clientSeq: number;
  readonly rpc: Rpc;
  /** If it may lack an echo, the state when it was sent. An effect that this showed already proves nothing. */
  readonly before: unknown;
  /** What its echo says, while that waits behind a snapshot. */
  verdict?: Result<void>;
}

const OUTCOMES: Record<string, string> = {
  PolicyRejected: "rejected",
  OutcomeUnknown: "unknown",
  Cancelled: "cancelled",
};

/** One channel's dispatches, from the call to its one outcome. */
export class Dispatches {
  readonly #services: ChannelServices;
  readonly #target: DispatchTarget;
  /** By `clientSeq`. All of these were made before any that is unsent. */
  readonly #sent = new Map<number, Sent>();
  readonly #awaitingEffect = new Set<Sent>();
  readonly #unsent = new Set<Dispatch>();
  readonly #afterSent = new Overlay();
  readonly #afterUnsent = new Overlay();
  #size = 0;

  constructor(services: ChannelServices, target: DispatchTarget) {
    this.#services = services;
    this.#target = target;
  }

  /** How many have yet to settle. Each frame asks, and over many channels a look at the sets misses the CPU's cache. */
  get size(): number {
    return this.#size;
  }

  /** The confirmed state with the pending actions on top. */
  overlay(): unknown {
    const { mirror } = this.#target;
    if (!mirror || !this.#unsent.size) return mirror && this.#withSent(mirror);
    const intents = () => [...this.#unsent].map(({ intent }) => intent);
    return this.#afterUnsent.read(mirror, () => this.#withSent(mirror), intents);
  }

  add(given: Intent, options: CallOptions, unusable?: Problem): Promise<Result<void>> {
    const { runtime, status, outbox } = this.#services;
    const { signal, generation, timeoutMs = runtime.limits.requestTimeoutMs } = options;
    return new Promise((resolve) => {
      // A copy, since the app may change its object while the dispatch waits.
      const copied = attempt(() => (typeof given === "function" ? given : copyOf(given)));
      const dispatch: Dispatch = {
        intent: copied.ok ? copied.value : given,
        options: { signal, timeoutMs: options.timeoutMs },
        generation,
        resolve,
        refuse: (problem) => this.#refuse(dispatch, problem),
        trySend: () => this.#trySend(dispatch),
      };
      const isFirst = !this.#unsent.size && !outbox.flushing;
      this.#unsent.add(dispatch);
      this.#afterUnsent.add(dispatch.intent);
      this.#size++;
      this.#target.changed();
      const isTooLate = generation !== undefined && generation !== status.connected?.generation;
      const refusal = isTooLate ? connectionReplaced() : (unusable ?? refusalToWait(timeoutMs, signal));
      if (refusal) dispatch.refuse(refusal);
      else if (!copied.ok) dispatch.refuse(copied.problem);
      else if (!(isFirst && dispatch.trySend())) this.#queue(dispatch, timeoutMs);
    });
  }

  /** Notes an echo that the state cannot show yet, so that whatever settles its dispatch first tells the truth. */
  foresee(envelope: ActionEnvelope): void {
    const sent = this.#echoedBy(envelope);
    if (sent) sent.verdict = this.#verdictOn(sent, envelope);
  }

  /** Settles whatever this envelope answers. One that is not news, such as a replay may repeat, is nothing's effect. */
  observe(envelope: ActionEnvelope, isNews: boolean, wasApplied: boolean): void {
    const { action, rejectionReason } = envelope;
    const echoed = this.#echoedBy(envelope);
    // When the oldest action is applied just as it was sent, the state that it led to stays the same.
    const isAsPredicted =
      wasApplied &&
      rejectionReason == null &&
      !!echoed &&
      echoed === this.#sent.values().next().value &&
      holds(() => JSON.stringify(echoed.action) === JSON.stringify(action));
    if (wasApplied) this.#afterUnsent.forget();
    if (wasApplied && !isAsPredicted) this.#afterSent.forget();
    if (echoed) this.#settle(echoed, this.#verdictOn(echoed, envelope), isAsPredicted);
    else if (isNews && rejectionReason == null && !this.#isOurs(envelope)) {
      for (const sent of this.#awaitingEffect) {
        if (!isEffectOf(sent.action, action)) continue;
        this.#settle(sent, ok());
        break;
      }
    }
  }

  /** A snapshot has replaced the echoes, except of what was sent on `unbrokenOn`: nothing from there has been missed. */
  snapshotInstalled(unbrokenOn?: Rpc): void {
    this.#forgetOverlays();
    for (const sent of this.#sent.values()) {
      const { action, rpc, before } = sent;
      const isShownIn = (state: unknown) => holds(() => showsEffect(action, state));
      if (before && isShownIn(this.#target.mirror?.state) && !isShownIn(before)) this.#settle(sent, ok());
      else if (rpc !== unbrokenOn) this.#giveUpOn(sent);
    }
  }

  /** For echoes that a replay has lacked, or that wait behind a snapshot which does not come. */
  giveUpOnEchoes(): void {
    for (const sent of this.#sent.values()) this.#giveUpOn(sent);
  }

  /** No echo can come any more. */
  abandon(problem: Problem): void {
    for (const sent of this.#sent.values()) this.#giveUpOn(sent, problem.code === "NotFound" && problem);
    this.refuseUnsent(problem);
  }

  refuseUnsent(problem: Problem): void {
    for (const dispatch of this.#unsent) dispatch.refuse(problem);
  }

  #withSent(mirror: ConfirmedState): unknown {
    const actions = () => [...this.#sent.values()].map(({ action }) => action);
    return this.#afterSent.read(mirror, () => mirror.state, actions);
  }

  #queue(dispatch: Dispatch, timeoutMs: number): void {
    const { status, outbox } = this.#services;
    const { intent } = dispatch;
    const { mirror } = this.#target;
    const whyLate = () =>
      status.connected ? (this.#target.loadProblem ?? timedOut("subscribe", timeoutMs)) : notConnected(status.problem);
    this.#setDeadline(dispatch, (aborted) => dispatch.refuse(aborted ? cancelled() : whyLate()));
    // A function is measured by the action that it would choose now.
    outbox.add(
      dispatch,
      mirror && typeof intent === "function" ? attempt(() => intent(mirror.state, mirror.state)) : intent,
    );
  }

  #trySend(dispatch: Dispatch): boolean {
    const rpc = this.#services.status.connected?.rpc;
    const { uri, mirror, inStep } = this.#target;
    if (!rpc || !mirror || !inStep) return false;
    const chosen = this.#choose(dispatch.intent, mirror);
    if (!chosen.ok) {
      dispatch.refuse(chosen.problem);
      return true;
    }
    const action = chosen.value;
    const clientSeq = this.#services.nextClientSeq();
    const sent = { dispatch, action, clientSeq, rpc, before: mayLackEcho(action) && mirror.state };
    this.#unsent.delete(dispatch);
    this.#afterUnsent.forget();
    this.#sent.set(clientSeq, sent);
    this.#afterSent.add(action);
    if (sent.before) this.#awaitingEffect.add(sent);
    this.#setDeadline(dispatch, (aborted) => this.#giveUpOn(sent, aborted && cancelled()));
    const unsendable = rpc.notify("dispatchAction", { channel: uri, clientSeq, action });
    if (unsendable) this.#settle(sent, fail(unsendable));
    return true;
  }

  #choose(intent: Intent, mirror: ConfirmedState): Result<StateAction> {
    const chosen = attempt(() => {
      const action = typeof intent === "function" ? copyOf(intent(this.#withSent(mirror), mirror.state)) : intent;
      if (!action && typeof intent === "function") return undefined;
      if (typeof action?.type !== "string") throw new TypeError("it has no type");
      // An action that breaks our reducer would break every other subscriber's.
      mirror.reduce(mirror.state, action);
      return action;
    });
    if (!chosen.ok) return chosen;
    return chosen.value ? ok(chosen.value) : fail(withdrawn());
  }

  #setDeadline(dispatch: Dispatch, giveUp: (aborted: boolean) => void): void {
    const { clock, limits, transfers } = this.#services.runtime;
    const { signal, timeoutMs } = dispatch.options;
    dispatch.clearDeadline?.();
    const extension = timeoutMs === undefined ? transfers : undefined;
    dispatch.clearDeadline = deadline(clock, timeoutMs ?? limits.requestTimeoutMs, signal, giveUp, extension);
  }

  #isOurs({ origin }: ActionEnvelope): boolean {
    return !!origin && this.#services.runtime.clientIds.includes(origin.clientId);
  }

  #echoedBy(envelope: ActionEnvelope): Sent | undefined {
    return envelope.origin && this.#isOurs(envelope) ? this.#sent.get(envelope.origin.clientSeq) : undefined;
  }

  #verdictOn({ action }: Sent, { rejectionReason }: ActionEnvelope): Result<void> {
    return rejectionReason == null ? ok() : fail(rejected(action.type, this.#services.runtime.quote(rejectionReason)));
  }

  #refuse(dispatch: Dispatch, problem: Problem): void {
    if (!this.#unsent.delete(dispatch)) return;
    this.#afterUnsent.forget();
    this.#finish(dispatch, fail(withSent(problem, false)));
  }

  /** With no reason of its own, the outcome is unknown. */
  #giveUpOn(sent: Sent, reason?: Problem | false): void {
    this.#settle(sent, fail(reason ? withSent(reason, true) : outcomeUnknown(sent.action.type)));
  }

  #settle(sent: Sent, result: Result<void>, isAsPredicted = false): void {
    if (!this.#sent.delete(sent.clientSeq)) return;
    this.#awaitingEffect.delete(sent);
    if (!isAsPredicted) this.#forgetOverlays();
    this.#finish(sent.dispatch, sent.verdict ?? result);
  }

  #finish(dispatch: Dispatch, result: Result<void>): void {
    const { runtime, outbox } = this.#services;
    // With nothing pending, no action is observed, and so nothing would tell the overlays that they are out of date.
    if (!--this.#size) this.#forgetOverlays();
    outbox.remove(dispatch);
    dispatch.clearDeadline?.();
    const outcome = result.ok ? "ok" : (OUTCOMES[result.problem.code] ?? "error");
    runtime.telemetry.instruments.dispatches.add(1, { "ahp.outcome": outcome });
    this.#target.changed();
    dispatch.resolve(result);
  }

  #forgetOverlays(): void {
    this.#afterSent.forget();
    this.#afterUnsent.forget();
  }
}

/** Runs code that an app's action or a host's state can make throw. */
function attempt<T>(run: () => T): Result<T> {
  try {
    return ok(run());
  } catch (cause) {
    return fail(invalidAction(cause));
  }
}

/** A test that throws has not shown anything. */
function holds(test: () => boolean): boolean {
  const tested = attempt(test);
  return tested.ok && tested.value;
}
