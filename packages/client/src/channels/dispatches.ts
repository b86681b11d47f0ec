import { type ActionEnvelope, fail, ok, type Problem, type Result, type StateAction } from "@ahp/abstractions";
import { isEffectOf, mayLackEcho, showsEffect } from "../dialect.js";
import type { Rpc } from "../rpc/rpc.js";
import { deadline, refusalToWait } from "../support/deadline.js";
import { copyOf } from "../support/plain-data.js";
import { cancelled, timedOut, withSent } from "../support/problems.js";
import { type ConfirmedState, callChangedBy, type Intent, Overlay } from "./overlay.js";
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
  readonly signal?: AbortSignal;
  readonly timeoutMs?: number;
  readonly resolve: (result: Result<void>) => void;
  clearDeadline?: () => void;
}

interface Sent {
  readonly dispatch: Dispatch;
  readonly intent: StateAction;
  readonly clientSeq: number;
  readonly rpc: Rpc;
  /** If it may lack an echo, the state when it was sent. An effect that this showed already proves nothing. */
  readonly before: unknown;
  /** The tool call that it changes in place, if that is all it does. */
  readonly call?: string | false;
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
  /** How many have yet to settle. Each frame asks, and over many channels a look at the sets misses the CPU's cache. */
  size = 0;

  constructor(services: ChannelServices, target: DispatchTarget) {
    this.#services = services;
    this.#target = target;
  }

  /** The confirmed state with the pending actions on top. */
  overlay(mirror: ConfirmedState): unknown {
    if (!this.#unsent.size) return this.#withSent(mirror);
    return this.#afterUnsent.read(mirror, () => this.#withSent(mirror), this.#unsent);
  }

  add(given: Intent, options: CallOptions, unusable?: Problem): Promise<Result<void>> {
    const { runtime, status, outbox } = this.#services;
    const { signal, generation, timeoutMs = runtime.limits.requestTimeoutMs } = options;
    return new Promise((resolve) => {
      let refusal = unusable ?? refusalToWait(timeoutMs, signal);
      let intent = given;
      try {
        // A copy, since the app may change its object while the dispatch waits.
        intent = copyOf(given);
      } catch (cause) {
        refusal ??= invalidAction(cause);
      }
      const dispatch: Dispatch = {
        intent,
        signal,
        timeoutMs: options.timeoutMs,
        generation,
        resolve,
        refuse: (problem) => this.#refuse(dispatch, problem),
        trySend: () => this.#trySend(dispatch),
      };
      const isFirst = !this.#unsent.size && !outbox.flushing;
      this.#unsent.add(dispatch);
      this.#afterUnsent.add(intent);
      this.size++;
      this.#target.changed();
      if (generation !== undefined && generation !== status.connected?.generation) refusal = connectionReplaced();
      if (refusal) dispatch.refuse(refusal);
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
    const isAccepted = rejectionReason == null;
    // When the oldest action is applied just as it was sent, the state that it led to stays the same.
    const isAsPredicted =
      wasApplied &&
      isAccepted &&
      echoed &&
      echoed === this.#sent.values().next().value &&
      attempt(() => JSON.stringify(echoed.intent) === JSON.stringify(action));
    if (wasApplied) this.#afterUnsent.forget();
    if (wasApplied && !isAsPredicted) {
      const call = isAccepted && callChangedBy(action);
      // With many calls approved at once, reducing every answer again for each frame would take cubic time.
      const mayComeLast = call && [...this.#sent.values()].every((sent) => sent.call && sent.call !== call);
      this.#afterSent.add(action, mayComeLast ? this.size : 0);
    }
    if (echoed) this.#settle(echoed, this.#verdictOn(echoed, envelope), isAsPredicted);
    else if (isNews && isAccepted && !this.#isOurs(envelope)) {
      for (const sent of this.#awaitingEffect) {
        if (!isEffectOf(sent.intent, action)) continue;
        this.#settle(sent, ok());
        break;
      }
    }
  }

  /** A snapshot has replaced the echoes, except of what was sent on `unbrokenOn`: nothing from there has been missed. */
  snapshotInstalled(unbrokenOn?: Rpc): void {
    this.#forgetOverlays();
    for (const sent of this.#sent.values()) {
      const { intent, rpc, before } = sent;
      const isShownIn = (state: unknown) => attempt(() => showsEffect(intent, state));
      if (before && isShownIn(this.#target.mirror?.state) && !isShownIn(before)) this.#settle(sent, ok());
      else if (rpc !== unbrokenOn) this.#giveUpOn(sent);
    }
  }

  /** For echoes that a replay has lacked, or that wait behind a snapshot which does not come. */
  giveUpOnEchoes(reason?: Problem | false): void {
    for (const sent of this.#sent.values()) this.#giveUpOn(sent, reason);
  }

  /** No echo can come any more. */
  abandon(problem: Problem): void {
    this.giveUpOnEchoes(problem.code === "NotFound" && problem);
    this.refuseUnsent(problem);
  }

  refuseUnsent(problem: Problem): void {
    for (const dispatch of this.#unsent) dispatch.refuse(problem);
  }

  #withSent(mirror: ConfirmedState): unknown {
    return this.#afterSent.read(mirror, () => mirror.state, this.#sent);
  }

  #queue(dispatch: Dispatch, timeoutMs: number): void {
    const { status, outbox } = this.#services;
    const { intent } = dispatch;
    const { mirror } = this.#target;
    const whyLate = () =>
      status.connected ? (this.#target.loadProblem ?? timedOut("subscribe", timeoutMs)) : notConnected(status.problem);
    this.#setDeadline(dispatch, (aborted) => dispatch.refuse(aborted ? cancelled() : whyLate()));
    // A function is measured by the action that it would choose now.
    const chosen = mirror && typeof intent === "function" && attempt(() => intent(mirror.state, mirror.state));
    outbox.add(dispatch, chosen || intent);
  }

  #trySend(dispatch: Dispatch): boolean {
    const rpc = this.#services.status.connected?.rpc;
    const { uri, mirror, inStep } = this.#target;
    if (!rpc || !mirror || !inStep) return false;
    const action = this.#choose(dispatch, mirror);
    if (!action) return true;
    const clientSeq = this.#services.nextClientSeq();
    const call = action.type !== "chat/toolCallStart" && callChangedBy(action);
    const sent = { dispatch, intent: action, clientSeq, rpc, call, before: mayLackEcho(action) && mirror.state };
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

  /** Gives the action to send, or refuses the dispatch. */
  #choose({ intent, refuse }: Dispatch, mirror: ConfirmedState): StateAction | undefined {
    try {
      const action = typeof intent === "function" ? copyOf(intent(this.#withSent(mirror), mirror.state)) : intent;
      if (!action && typeof intent === "function") return void refuse(withdrawn());
      if (typeof action?.type !== "string") throw new TypeError("it has no type");
      // An action that breaks our reducer would break every other subscriber's.
      mirror.reduce(mirror.state, action);
      return action;
    } catch (cause) {
      return void refuse(invalidAction(cause));
    }
  }

  #setDeadline(dispatch: Dispatch, giveUp: (aborted: boolean) => void): void {
    const { clock, limits, transfers } = this.#services.runtime;
    const { signal, timeoutMs } = dispatch;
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

  #verdictOn({ intent }: Sent, { rejectionReason }: ActionEnvelope): Result<void> {
    return rejectionReason == null ? ok() : fail(rejected(intent.type, this.#services.runtime.quote(rejectionReason)));
  }

  #refuse(dispatch: Dispatch, problem: Problem): void {
    if (!this.#unsent.delete(dispatch)) return;
    this.#afterUnsent.forget();
    this.#finish(dispatch, fail(withSent(problem, false)));
  }

  /** With no reason of its own, the outcome is unknown. */
  #giveUpOn(sent: Sent, reason?: Problem | false): void {
    this.#settle(sent, fail(reason ? withSent(reason, true) : outcomeUnknown(sent.intent.type)));
  }

  #settle(sent: Sent, result: Result<void>, isAsPredicted?: boolean): void {
    if (!this.#sent.delete(sent.clientSeq)) return;
    this.#awaitingEffect.delete(sent);
    if (!isAsPredicted) this.#forgetOverlays();
    this.#finish(sent.dispatch, sent.verdict ?? result);
  }

  #finish(dispatch: Dispatch, result: Result<void>): void {
    const { runtime, outbox } = this.#services;
    // With nothing pending, no action is observed, and so nothing would tell the overlays that they are out of date.
    if (!--this.size) this.#forgetOverlays();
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

/** Runs code that an app's action or a host's state can make throw, and then gives nothing. */
function attempt<T>(run: () => T): T | undefined {
  try {
    return run();
  } catch {
    return undefined;
  }
}
