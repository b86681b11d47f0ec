import { type ActionEnvelope, fail, ok, type Problem, type Result, type StateAction } from "@ahp/abstractions";
import type { Hub } from "../connection/hub.js";
import type { Unsent } from "../connection/outbox.js";
import { isEffectOf, mayLackEcho, showsEffect } from "../dialect.js";
import type { Rpc } from "../rpc/rpc.js";
import { deadline, refusalToWait } from "../support/deadline.js";
import { cancelled, timedOut, withSent } from "../support/problems.js";
import type { Reducer } from "./mirror.js";
import { connectionReplaced, invalidAction, notConnected, outcomeUnknown, rejected, withdrawn } from "./problems.js";
import type { CallOptions } from "./types.js";

export type Intent<State> = StateAction | ((state: State, confirmed: State) => StateAction | undefined);

/** The channel that dispatches go to. */
export interface Target<State> {
  readonly uri: string;
  readonly reduce: Reducer<State>;
  /** The confirmed state, boxed because a stateless channel's is `undefined`. */
  readonly mirror?: { readonly state: State };
  /** Whether an action sent now would be judged against, and echoed after, the state that we hold. */
  readonly inStep: boolean;
  changed(): void;
}

type Settle = (result: Result<void>) => void;

interface Sent {
  readonly action: StateAction;
  readonly rpc: Rpc;
  /** False if the state showed the effect before the action was sent. */
  readonly provable: boolean;
  readonly settle: Settle;
  /** What its echo says, while that waits behind a snapshot. */
  verdict?: Result<void>;
}

const verdictOn = ({ action }: Sent, { rejectionReason }: ActionEnvelope, { quote }: Hub["runtime"]): Result<void> =>
  rejectionReason == null ? ok() : fail(rejected(action.type, quote(rejectionReason)));

const OUTCOMES: Record<string, string> = {
  PolicyRejected: "rejected",
  OutcomeUnknown: "unknown",
  Cancelled: "cancelled",
};

/** One channel's dispatches, from the call to its one outcome. */
export class Dispatches<State> {
  readonly #hub: Hub;
  readonly #target: Target<State>;
  /** By `clientSeq`. All of these were made before any that is unsent. */
  readonly #sent = new Map<number, Sent>();
  readonly #awaitingEffect = new Set<Sent>();
  readonly #unsent = new Map<Unsent, Intent<State>>();
  /** How many have yet to settle. Each frame asks, and over many channels a look at the maps misses the CPU's cache. */
  size = 0;

  constructor(hub: Hub, target: Target<State>) {
    this.#hub = hub;
    this.#target = target;
  }

  /** `confirmed` with the pending actions on top. */
  overlay(confirmed: State, withUnsent = true): State {
    let state = confirmed;
    const apply = (intent: Intent<State>): void => {
      try {
        const action = typeof intent === "function" ? intent(state, confirmed) : intent;
        if (action) state = this.#target.reduce(state, action);
      } catch {
        // It shows nothing. Its own outcome will say why.
      }
    };
    for (const { action } of this.#sent.values()) apply(action);
    if (withUnsent) for (const intent of this.#unsent.values()) apply(intent);
    return state;
  }

  add(intent: Intent<State>, options: CallOptions, unusable?: Problem): Promise<Result<void>> {
    const { runtime, link, outbox } = this.#hub;
    const { signal, generation, timeoutMs = runtime.limits.requestTimeoutMs } = options;
    const refusal = unusable ?? refusalToWait(timeoutMs, signal);
    return new Promise((resolve) => {
      let clear: (() => void) | undefined;
      let clientSeq = 0;
      const settle: Settle = (proposed) => {
        const sent = this.#sent.get(clientSeq);
        const result = sent?.verdict ?? proposed;
        if (!this.#unsent.delete(call) && !sent) return;
        this.size--;
        if (sent) this.#awaitingEffect.delete(sent);
        this.#sent.delete(clientSeq);
        outbox.remove(call);
        clear?.();
        const outcome = result.ok ? "ok" : (OUTCOMES[result.problem.code] ?? "error");
        runtime.telemetry.instruments.dispatches.add(1, { "ahp.outcome": outcome });
        this.#target.changed();
        resolve(result);
      };
      const send = (rpc: Rpc, action: StateAction, confirmed: State): void => {
        const sent = { action, rpc, settle, provable: mayLackEcho(action) && !showsEffect(action, confirmed) };
        clientSeq = ++this.#hub.clientSeq;
        this.#unsent.delete(call);
        this.#sent.set(clientSeq, sent);
        if (mayLackEcho(action)) this.#awaitingEffect.add(sent);
        clear?.();
        clear = deadline(runtime.clock, timeoutMs, signal, (aborted) =>
          settle(fail(aborted ? withSent(cancelled(), true) : outcomeUnknown(action.type))),
        );
        const unsendable = rpc.notify("dispatchAction", { channel: this.#target.uri, clientSeq, action });
        if (unsendable) settle(fail(unsendable));
      };
      const call: Unsent = {
        generation,
        refuse: (problem) => settle(fail(withSent(problem, false))),
        trySend: () => {
          const { mirror, inStep } = this.#target;
          if (!link.rpc || !mirror || !inStep) return false;
          const chosen = this.#choose(intent, mirror.state);
          if (chosen.ok) send(link.rpc, chosen.value, mirror.state);
          else call.refuse(chosen.problem);
          return true;
        },
      };
      const first = !this.#unsent.size && !outbox.flushing;
      this.#unsent.set(call, intent);
      this.size++;
      this.#target.changed();
      if (generation !== undefined && !(link.rpc && generation === link.generation)) call.refuse(connectionReplaced());
      else if (refusal) call.refuse(refusal);
      else if (!(first && call.trySend())) {
        clear = deadline(runtime.clock, timeoutMs, signal, (aborted) =>
          call.refuse(aborted ? cancelled() : link.rpc ? timedOut("subscribe", timeoutMs) : notConnected(link.problem)),
        );
        outbox.add(call, intent);
      }
    });
  }

  /** Notes an echo that the state cannot show yet, so that whatever settles its dispatch first tells the truth. */
  foresee(envelope: ActionEnvelope): void {
    const sent = envelope.origin?.clientId === this.#hub.clientId && this.#sent.get(envelope.origin.clientSeq);
    if (sent) sent.verdict = verdictOn(sent, envelope, this.#hub.runtime);
  }

  /** Settles whatever this envelope answers. One that is not news, such as a replay may repeat, is nothing's effect. */
  observe(envelope: ActionEnvelope, isNews: boolean): void {
    if (!this.size) return;
    const { origin, action, rejectionReason } = envelope;
    if (origin?.clientId === this.#hub.clientId) {
      const sent = this.#sent.get(origin.clientSeq);
      sent?.settle(verdictOn(sent, envelope, this.#hub.runtime));
    } else if (isNews && rejectionReason == null) {
      for (const sent of this.#awaitingEffect) {
        if (!isEffectOf(sent.action, action)) continue;
        sent.settle(ok());
        return;
      }
    }
  }

  /** A snapshot has replaced the echoes, except of what was sent on `unbroken`: nothing from there has been missed. */
  resolveBy(state: State, unbroken?: Rpc): void {
    for (const { action, rpc, provable, settle } of this.#sent.values()) {
      if (provable && showsEffect(action, state)) settle(ok());
      else if (rpc !== unbroken) settle(fail(outcomeUnknown(action.type)));
    }
  }

  /** No echo can come any more. */
  abandon(problem: Problem): void {
    for (const { action, settle } of this.#sent.values()) {
      settle(fail(problem.code === "NotFound" ? withSent(problem, true) : outcomeUnknown(action.type)));
    }
    for (const call of this.#unsent.keys()) call.refuse(problem);
  }

  #choose(intent: Intent<State>, confirmed: State): Result<StateAction> {
    try {
      const action = typeof intent === "function" ? intent(this.overlay(confirmed, false), confirmed) : intent;
      if (!action && typeof intent === "function") return fail(withdrawn());
      if (typeof action?.type !== "string") return fail(invalidAction("it has no type"));
      // An action that breaks our reducer would break every other subscriber's.
      this.#target.reduce(confirmed, action);
      return ok(action);
    } catch (cause) {
      return fail(invalidAction(cause));
    }
  }
}
