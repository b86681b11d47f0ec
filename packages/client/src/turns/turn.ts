import {
  type ChatAction,
  type ChatState,
  fail,
  ok,
  type Problem,
  type ResponsePart,
  type Result,
  type Turn,
} from "@ahp/abstractions";
import type { ActionChooser, Channel, EventOf } from "../channels/types.js";
import type { HostConnection } from "../connection/types.js";
import { usageOfWholeTurn } from "../dialect.js";
import { ownWait } from "../inputs/own-wait.js";
import { tooLate } from "../inputs/problems.js";
import { creationFailed } from "../sessions/problems.js";
import { explain } from "../sessions/provider.js";
import { contextOf } from "../support/context.js";
import { onAbort } from "../support/deadline.js";
import { ownTimeoutMs } from "../support/limits.js";
import { clientClosed, malformed } from "../support/problems.js";
import { failureOf } from "../support/store.js";
import { transfersOf } from "../support/transfers.js";
import { Waiters } from "../support/waiters.js";
import { type AnyTurn, changedIndexes, isReadable, isText, textOf } from "./parts.js";
import { streamIsPaused, turnFailed, turnReleased } from "./problems.js";
import { SentMessage } from "./sent-message.js";
import { TurnInputs } from "./turn-inputs.js";
import { TurnLocator } from "./turn-locator.js";
import { type LogEntry, TurnLog } from "./turn-log.js";
import { type TurnEnd, TurnMeter } from "./turn-meter.js";
import type { TurnListener, TurnRouter } from "./turn-router.js";
import { errorOf, resultOf } from "./turn-state.js";
import type { TurnOptions, TurnResult } from "./types.js";

export interface ChatContext {
  readonly host: HostConnection;
  readonly session: Channel<"session">;
  readonly channel: Channel<"chat">;
  readonly router: TurnRouter;
  /** Aborted when the chat's handle is released. */
  readonly held: AbortSignal;
}

/** How a handle comes by its turn. */
export interface TurnSource {
  /** The turn's id. Without this or `message`, it is the chat's latest turn. */
  readonly id?: string;
  /** The message that `begin` sends. Its id is also its tag. */
  readonly message?: { readonly id: string; readonly text: string; readonly model?: string };
  /** The turn as it was last seen. */
  readonly known?: AnyTurn;
  /** Starts or reopens the turn. Without this the handle only follows it. */
  readonly begin?: ActionChooser<"chat">;
  /** Why there will be no turn. */
  readonly refusal?: Problem;
}

/** A message may leave the queue just as it is removed, and a cancel may be lost; but `cancel` has to end. */
const CANCEL_ATTEMPTS = 3;

/** Takes one turn's handle to its one outcome, by the chat's confirmed state. It decides nothing while that is not live. */
export class TurnRun implements TurnListener {
  readonly #context: ChatContext;
  readonly #locator: TurnLocator;
  readonly #inputs: TurnInputs;
  readonly #changes: Waiters<void>;
  readonly #cleanups: (() => void)[] = [];
  /** Takes back the dispatches that wait for a connection. */
  readonly #withdrawStart = new AbortController();
  #withdrawCancel?: AbortController;
  #log?: TurnLog;
  #meter?: TurnMeter;
  #checkedParts: readonly ResponsePart[] = [];
  /** Set while the state shows a failure that is not, or not yet, this handle's outcome. */
  #isOnHold = false;
  /** Whether every action since the last `sync` has been taken in. */
  #isInStep = false;
  /**
   * Set by a look at the state that no event caused. Another listener may have caused it, after the state had taken an
   * action that this handle has yet to hear of, so the next action is not trusted to be new.
   */
  #mayBeAhead = false;
  /** Set once the app has called `wait`, or has been told that it should. */
  #knowsOfPauses = false;
  /** Why a reader that waits would wait for ever. */
  #unexplainedPause?: Problem;
  #cancelling?: Promise<Result<void>>;
  #outcome?: Result<TurnResult>;
  /** Set if the handle has settled while the turn may be running on. */
  #lostSight?: Result<void>;

  constructor(context: ChatContext, source: TurnSource, options: TurnOptions) {
    const { host, session, channel, router, held } = context;
    const { message, begin, refusal } = source;
    const { signal } = options;
    const sync = (): void => this.sync();
    this.#context = context;
    this.#locator = new TurnLocator(context, source, message && new SentMessage(message, context, sync));
    this.#inputs = new TurnInputs({ host, session, handlers: options, onChange: sync }, channel);
    this.#changes = new Waiters(contextOf(host).clock);
    if (refusal) this.#settle(refusal);
    else if (held.aborted || (signal?.aborted && !begin)) this.release();
    else if (signal?.aborted) this.#settle(this.#endIfNeverBegun);
    if (this.#outcome) return;

    const cancel = async (): Promise<void> => {
      const result = await this.cancel();
      if (!result.ok) this.#loseSight(result.problem);
    };
    router.add(this, message?.id);
    this.#cleanups.push(
      () => router.remove(this, message?.id),
      onAbort(held, () => this.release()),
    );
    // A follower's signal must not stop a turn that is somebody else's.
    if (signal) this.#cleanups.push(onAbort(signal, begin ? cancel : () => this.release()));
    if (begin) void this.#begin(begin, message?.model);
    sync();
  }

  get id(): string | undefined {
    return this.#locator.id;
  }

  /** How a new handle would reopen this turn. */
  get resumption(): TurnSource {
    const { id, turn: known } = this.#locator;
    const refusal = errorOf(known)?.resumable ? undefined : tooLate("The turn has not ended in a resumable failure.");
    return { id, known, refusal, begin: (state) => this.#locator.resumption(state) };
  }

  async wait(signal?: AbortSignal): Promise<Result<TurnResult>> {
    this.#knowsOfPauses = true;
    this.sync();
    while (!this.#outcome) {
      const pending = this.#inputs.unattended;
      if (pending.length && !this.#cancelling) return ok(resultOf(this.#locator.turn, "paused", pending));
      const changed = await this.#changes.wait(signal);
      if (!changed.ok) return changed;
    }
    return this.#outcome;
  }

  read<T>(pick: (entry: LogEntry) => T | false): AsyncIterable<T> {
    if (!this.#log) {
      this.sync();
      this.#log = new TurnLog(contextOf(this.#context.host).limits.eventCapacityBytes, () => this.#explainPause());
      this.#log.catchUp(this.#locator.turn, false);
      this.#mayBeAhead = true;
      if (this.#outcome) this.#log.end(this.#outcome.ok ? undefined : this.#outcome.problem);
    }
    const log = this.#log;
    return { [Symbol.asyncIterator]: () => log.read(pick) };
  }

  cancel(): Promise<Result<void>> {
    this.#cancelling ??= this.#cancel().finally(() => {
      this.#cancelling = undefined;
      this.sync();
    });
    return this.#cancelling;
  }

  release(): void {
    this.#loseSight(turnReleased());
  }

  onEvent(event: EventOf<"chat">): void {
    if (event.type === "snapshot") {
      this.#isInStep = false;
      this.#locator.tookSnapshot();
      this.sync();
    } else if (event.type === "action" && event.envelope.rejectionReason == null) {
      const { action, origin } = event.envelope;
      if (event.replayed || this.#mayBeAhead) this.#isInStep = false;
      if (this.id && !this.#mayBeAhead && this.#takeText(action)) return;
      if (!this.id) this.#locator.takeBeforeStart(action, !!origin);
      if (this.#locator.isWithdrawn) this.#settle("cancelled");
      this.sync();
      this.#mayBeAhead = false;
    }
  }

  /** No action says that another handle's answer to a request has been given, or has failed. */
  onChatChange(): void {
    if (!this.#isInStep || this.#inputs.hasOwn) this.sync();
  }

  onCreationFailed(): void {
    if (!this.id || this.#isOnHold) return;
    this.#settle(creationFailed(contextOf(this.#context.host), this.#session?.creationError));
  }

  sync(): void {
    if (this.#outcome) return;
    const { host, channel, router } = this.#context;
    const connection = host.state.getSnapshot();
    const synced = channel.confirmed.getSnapshot();
    const failure = failureOf(synced);
    const wasInStep = this.#isInStep;
    this.#isInStep = false;
    this.#unexplainedPause = undefined;
    try {
      if (failure) this.#loseSight(failure);
      else if (connection.status === "failed") this.#loseSight(connection.problem);
      else if (connection.status === "closed") this.#loseSight(clientClosed());
      else if (synced.status === "live") this.#decide(synced.state, wasInStep);
    } catch {
      // Reducers keep what they are given, so the state can hold a turn that lacks what its type promises.
      this.#loseSight(malformed("a turn that cannot be read"));
    }
    if (this.id) router.promote(this.#locator.message?.id);
    this.#changes.settle(ok());
  }

  get #live(): ChatState | undefined {
    const { status, state } = this.#context.channel.confirmed.getSnapshot();
    return status === "live" ? state : undefined;
  }

  get #session() {
    return this.#context.session.confirmed.getSnapshot().state;
  }

  get #provider(): string | undefined {
    return this.#context.channel.confirmed.getSnapshot().state?.provider ?? this.#session?.provider;
  }

  /** A turn whose resumption was taken back is still the failed turn that it was. */
  get #endIfNeverBegun(): TurnEnd {
    const error = errorOf(this.#locator.turn);
    return error ? turnFailed(contextOf(this.#context.host), error) : "cancelled";
  }

  async #begin(choose: ActionChooser<"chat">, model?: string): Promise<void> {
    const { host, channel } = this.#context;
    const isNew = !!this.#locator.message;
    this.#meter = new TurnMeter(contextOf(host), { chat: channel.uri, provider: this.#provider, model, isNew });
    this.#isOnHold = !isNew;
    const result = await channel.dispatch(choose, { signal: this.#withdrawStart.signal });
    if (!isNew) this.#isOnHold = false;
    const refusal = this.#locator.begun(result);
    if (refusal) this.#settle(this.#cancelling ? this.#endIfNeverBegun : refusal);
    this.sync();
  }

  async #cancel(): Promise<Result<void>> {
    const { host, channel } = this.#context;
    const duration = this.#meter?.elapsedMs ?? 0;
    const choose: ActionChooser<"chat"> = (state) => this.#locator.cancellation(state, duration);
    let result = ok();
    for (let attempt = 0; attempt < CANCEL_ATTEMPTS && !this.#outcome; attempt++) {
      this.#withdrawCancel = new AbortController();
      const sending = channel.dispatch(choose, { ...ownWait(host), signal: this.#withdrawCancel.signal });
      if (!this.#live) this.#withdrawStart.abort();
      result = await sending;
      this.sync();
      if (this.#outcome || result.ok) continue;
      const { problem } = result;
      // With nothing to cancel, the turn is between its queue and its start, or another cancel is on its way.
      if (problem.code === "Conflict") {
        const context = contextOf(host);
        await this.#changes.wait(undefined, {
          ms: ownTimeoutMs(context.limits),
          transfers: transfersOf(context),
          problem: () => problem,
        });
      } else if (!problem.sent) break;
    }
    if (!this.#outcome) return result;
    return this.#lostSight ?? ok();
  }

  /** Text goes straight to the log, since reading the state for each piece would cost a copy of the turn. */
  #takeText(action: ChatAction): boolean {
    const isOurs = this.#isInStep && "turnId" in action && action.turnId === this.id;
    if (action.type === "chat/delta" || action.type === "chat/reasoning") {
      if (!isOurs || typeof action.content !== "string") return true;
      const kind = action.type === "chat/delta" ? "markdown" : "reasoning";
      this.#log?.addDelta(kind, action.partId, action.content);
      if (kind === "markdown") this.#meter?.sawText(action.content);
      return true;
    }
    const part = isOurs && action.type === "chat/responsePart" ? action.part : undefined;
    if (!isText(part)) return false;
    if (part.kind === "markdown") this.#meter?.sawText(part.content);
    this.#log?.addPart(part);
    return true;
  }

  #decide(state: ChatState, wasInStep: boolean): void {
    const turn = this.#locator.find(state);
    // A turn that this client has only just started is in no confirmed state yet.
    const awaitsEcho = !turn && this.id && this.id === this.#context.channel.getSnapshot().state?.activeTurn?.id;
    if (this.#isOnHold || awaitsEcho) return;
    if (!turn) {
      this.#decideWithoutTurn(state);
      return;
    }
    const parts = turn.responseParts;
    const ending = turn === state.activeTurn ? "running" : (turn as Turn).state;
    const hasParts =
      Array.isArray(parts) && changedIndexes(this.#checkedParts, parts).every((at) => isReadable(parts[at]));
    if (!hasParts || typeof ending !== "string") throw new TypeError();
    this.#checkedParts = parts;
    this.#isInStep = true;
    if (this.#log?.catchUp(turn, wasInStep)) this.#mayBeAhead = true;
    if (!wasInStep && this.#meter?.awaitsText) this.#meter.sawText(textOf(turn, "markdown"));
    if (turn === state.activeTurn) {
      this.#meter?.sawRunning();
      const blindness = this.#inputs.update(state.activeTurn);
      // What a subagent waits for does not matter to a cancel, which must still learn how the turn ends.
      if (blindness && !this.#cancelling) this.#loseSight(blindness);
      const overlooked = !this.#knowsOfPauses && this.#inputs.overlooked;
      if (overlooked) this.#unexplainedPause = streamIsPaused(overlooked);
      this.#explainPause();
    } else if (ending === "error") void this.#fail(turn);
    else this.#settle(ending === "cancelled" ? "cancelled" : "completed");
  }

  #decideWithoutTurn(state: ChatState): void {
    const reason = this.#locator.message?.failure ?? this.#locator.whyAbsent(state);
    // On a link that has gone silent, state is still live while the host may be running the turn.
    if (reason?.code === "OutcomeUnknown") this.#loseSight(reason);
    // A turn that ran and has vanished has no text to give as a cancelled one's.
    else if (reason) this.#settle(this.#cancelling && !this.#locator.turn ? "cancelled" : reason);
  }

  #explainPause(): void {
    if (!this.#unexplainedPause || this.#knowsOfPauses || !this.#log?.hasWaitingReader) return;
    this.#knowsOfPauses = true;
    contextOf(this.#context.host).report(this.#unexplainedPause);
  }

  async #fail(turn: AnyTurn): Promise<void> {
    const { host } = this.#context;
    this.#isOnHold = true;
    this.#inputs.close();
    // A host may fail a first turn before it says that the session could not be set up. A round trip lets that arrive.
    if (this.#session?.lifecycle === "creating") await host.request("ping", {}, ownWait(host));
    this.#settle(explain(turnFailed(contextOf(host), errorOf(turn)), host, this.#provider, this.#session));
  }

  #loseSight(problem: Problem): void {
    if (!this.#outcome) this.#lostSight = fail(problem);
    this.#settle(problem);
  }

  #settle(end: TurnEnd): void {
    if (this.#outcome) return;
    const { turn, message } = this.#locator;
    this.#outcome = typeof end === "string" ? ok(resultOf(turn, end)) : fail(end);
    for (const cleanup of this.#cleanups.splice(0)) cleanup();
    this.#withdrawStart.abort();
    if (!this.#live) this.#withdrawCancel?.abort();
    message?.done();
    this.#inputs.close();
    this.#log?.end(typeof end === "string" ? undefined : end);
    this.#meter?.end(end, usageOfWholeTurn(turn?.usage));
    this.#changes.settle(ok());
  }
}
