import { type ChatAction, type ChatState, fail, ok, type Problem, type Result, type Turn } from "@ahp/abstractions";
import type { ActionChooser, Channel, EventOf } from "../channels/types.js";
import type { HostConnection } from "../connection/types.js";
import { PendingInputs } from "../inputs/pending-inputs.js";
import { dispatchRepeatable } from "../inputs/repeatable.js";
import { creationFailed, tooLate, turnFailed, turnReleased } from "../sessions/problems.js";
import { explain } from "../sessions/provider.js";
import { contextOf } from "../support/context.js";
import { onAbort } from "../support/deadline.js";
import { clientClosed, malformed } from "../support/problems.js";
import { Waiters } from "../support/waiters.js";
import { SentMessage } from "./sent-message.js";
import { TurnLocator } from "./turn-locator.js";
import { TurnLog } from "./turn-log.js";
import { type TurnEnd, TurnMeter } from "./turn-meter.js";
import { type AnyTurn, errorOf, resultOf, textOf } from "./turn-state.js";
import type { TurnHandle, TurnOptions, TurnResult, TurnUpdate } from "./types.js";

export interface ChatContext {
  readonly host: HostConnection;
  readonly session: Channel<"session">;
  readonly channel: Channel<"chat">;
  /** Aborted when the chat's handle is released. */
  readonly held: AbortSignal;
}

/** How a handle comes by its turn. */
export interface TurnSource {
  /** The turn's id. Without this or `messageId`, it is the chat's latest turn. */
  readonly id?: string;
  /** The id and tag of the message that `begin` sends. */
  readonly messageId?: string;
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
export class TurnRun implements TurnHandle {
  readonly #context: ChatContext;
  readonly #options: TurnOptions;
  readonly #locator: TurnLocator;
  readonly #inputs: PendingInputs;
  readonly #changes: Waiters<void>;
  readonly #cleanups: (() => void)[] = [];
  /** Takes back the dispatches that wait for a connection. */
  readonly #withdrawStart = new AbortController();
  #withdrawCancel?: AbortController;
  #log?: TurnLog;
  #meter?: TurnMeter;
  /** Set while the state shows a failure that is not, or not yet, this handle's outcome. */
  #onHold = false;
  /** Whether every action since the last `#sync` has been taken in. */
  #inStep = false;
  #cancelling?: Promise<Result<void>>;
  #outcome?: Result<TurnResult>;
  /** Set if the handle has settled while the turn may be running on. */
  #lostSight?: Result<void>;

  constructor(context: ChatContext, { id, messageId, known, begin, refusal }: TurnSource, options: TurnOptions) {
    const { host, session, channel, held } = context;
    const runtime = contextOf(host);
    const { signal } = options;
    const sync = (): void => this.#sync();
    this.#context = context;
    this.#options = options;
    this.#locator = new TurnLocator(id, known, messageId ? new SentMessage(messageId, channel, host, sync) : undefined);
    this.#inputs = new PendingInputs(host, session.uri, channel, options, sync);
    this.#changes = new Waiters(runtime.clock);
    if (refusal) this.#settle(refusal);
    else if (held.aborted || (signal?.aborted && !begin)) this.release();
    else if (signal?.aborted) this.#settle("cancelled");
    if (this.#outcome) return;

    const cancel = async (): Promise<void> => {
      const result = await this.cancel();
      if (!result.ok) this.#loseSight(result.problem);
    };
    let lifecycle = this.#session?.lifecycle;
    this.#cleanups.push(
      channel.onEvent((event) => this.#onEvent(event)),
      channel.confirmed.subscribe(() => (this.#inStep && this.#live) || sync()),
      host.state.subscribe(sync),
      session.confirmed.subscribe(() => {
        const state = this.#session;
        const failed = state?.lifecycle === "failed" && lifecycle !== "failed";
        if (failed && this.id && !this.#onHold) this.#settle(creationFailed(runtime, state.creationError));
        lifecycle = state?.lifecycle;
      }),
      onAbort(held, () => this.release()),
    );
    // A follower's signal must not stop a turn that is somebody else's.
    if (signal) this.#cleanups.push(onAbort(signal, begin ? cancel : () => this.release()));
    if (begin) void this.#begin(begin);
    sync();
  }

  get id(): string | undefined {
    return this.#locator.id;
  }

  readonly text = () => this.#read((update) => update.type === "text" && update.text);
  readonly reasoning = () => this.#read((update) => update.type === "reasoning" && update.text);
  readonly toolCalls = () => this.#read((update) => update.type === "toolCall" && update.toolCall);
  readonly updates = () => this.#read((update) => update);

  async wait({ signal }: { signal?: AbortSignal } = {}): Promise<Result<TurnResult>> {
    this.#sync();
    while (!this.#outcome) {
      const pending = this.#inputs.unattended;
      if (pending.length && !this.#cancelling) return ok(resultOf(this.#locator.turn, "paused", pending));
      const changed = await this.#changes.wait(signal);
      if (!changed.ok) return changed;
    }
    return this.#outcome;
  }

  cancel(): Promise<Result<void>> {
    this.#cancelling ??= this.#cancel().finally(() => {
      this.#cancelling = undefined;
      this.#sync();
    });
    return this.#cancelling;
  }

  resume(options?: TurnOptions): TurnHandle {
    const { id, turn: known } = this.#locator;
    const refusal = errorOf(known)?.resumable ? undefined : tooLate("The turn has not ended in a resumable failure.");
    return new TurnRun(
      this.#context,
      { id, known, refusal, begin: (state) => this.#locator.resumption(state) },
      { ...this.#options, signal: undefined, ...options },
    );
  }

  release(): void {
    this.#loseSight(turnReleased());
  }

  [Symbol.dispose](): void {
    this.release();
  }

  get #live(): ChatState | undefined {
    const { status, state } = this.#context.channel.confirmed.getSnapshot();
    return status === "live" ? state : undefined;
  }

  get #session() {
    return this.#context.session.confirmed.getSnapshot().state;
  }

  async #begin(choose: ActionChooser<"chat">): Promise<void> {
    const resuming = !this.#locator.message;
    this.#meter = new TurnMeter(contextOf(this.#context.host), !resuming);
    this.#onHold = resuming;
    const result = await this.#context.channel.dispatch(choose, { signal: this.#withdrawStart.signal });
    if (resuming) this.#onHold = false;
    const refusal = this.#locator.begun(result);
    if (refusal) this.#settle(this.#cancelling ? "cancelled" : refusal);
    this.#sync();
  }

  async #cancel(): Promise<Result<void>> {
    const { host, channel } = this.#context;
    const duration = this.#meter?.elapsedMs ?? 0;
    const choose: ActionChooser<"chat"> = (state) => this.#locator.cancellation(state, duration);
    let result = ok();
    for (let attempt = 0; attempt < CANCEL_ATTEMPTS && !this.#outcome; attempt++) {
      this.#withdrawCancel = new AbortController();
      const sending = dispatchRepeatable(host, channel, choose, this.#withdrawCancel);
      if (!this.#live) this.#withdrawStart.abort();
      result = await sending;
      this.#sync();
      if (this.#outcome || result.ok) continue;
      const { problem } = result;
      // With nothing to cancel, the turn is between its queue and its start, or another cancel is on its way.
      if (problem.code === "Conflict") {
        await this.#changes.wait(undefined, { ms: contextOf(host).limits.requestTimeoutMs, problem: () => problem });
      } else if (!problem.sent) break;
    }
    if (!this.#outcome) return result;
    return this.#lostSight ?? ok();
  }

  #read<T>(pick: (update: TurnUpdate) => T | false): AsyncIterable<T> {
    if (!this.#log) {
      this.#sync();
      this.#log = new TurnLog();
      this.#unlessMalformed(() => this.#log?.catchUp(this.#locator.turn));
      if (this.#outcome) this.#log.end(this.#outcome.ok ? undefined : this.#outcome.problem);
    }
    const log = this.#log;
    return { [Symbol.asyncIterator]: () => log.read(pick) };
  }

  #onEvent(event: EventOf<"chat">): void {
    if (event.type === "snapshot") this.#sync();
    else if (event.type === "action" && event.envelope.rejectionReason == null) {
      const { action, origin } = event.envelope;
      if (event.replayed) this.#inStep = false;
      const taken = this.id ? this.#takeText(action) : this.#locator.takeBeforeStart(action, !!origin);
      if (this.#locator.withdrawn) this.#settle("cancelled");
      else if (!taken) this.#sync();
    }
  }

  /** Text goes straight to the log, since reading the state for each piece would cost a copy of the turn. */
  #takeText(action: ChatAction): boolean {
    const ours = this.#inStep && "turnId" in action && action.turnId === this.id;
    if (action.type === "chat/delta" || action.type === "chat/reasoning") {
      const kind = action.type === "chat/delta" ? "markdown" : "reasoning";
      if (ours) this.#log?.addDelta(kind, action.partId, action.content);
      if (ours && kind === "markdown") this.#meter?.sawText(action.content);
      return true;
    }
    const part = ours && action.type === "chat/responsePart" ? action.part : undefined;
    if ((part?.kind !== "markdown" && part?.kind !== "reasoning") || typeof part.content !== "string") return false;
    if (part.kind === "markdown") this.#meter?.sawText(part.content);
    this.#log?.addPart(part);
    return true;
  }

  #sync(): void {
    if (this.#outcome) return;
    const link = this.#context.host.state.getSnapshot();
    const synced = this.#context.channel.confirmed.getSnapshot();
    this.#inStep = false;
    if (synced.status === "ended") this.#loseSight(synced.problem);
    else if (link.status === "failed") this.#loseSight(link.problem);
    else if (link.status === "closed") this.#loseSight(clientClosed());
    else if (synced.status === "live") this.#unlessMalformed(() => this.#decide(synced.state));
    this.#changes.settle(ok());
  }

  /** Reducers keep what they are given, so the state can hold a turn that lacks what its type promises. */
  #unlessMalformed(read: () => void): void {
    try {
      read();
    } catch {
      const problem = malformed("a turn that cannot be read");
      this.#loseSight(problem);
      this.#log?.end(problem);
    }
  }

  #decide(state: ChatState): void {
    const turn = this.#locator.find(state);
    // A turn that this client has only just started is in no confirmed state yet.
    const awaitsEcho = !turn && this.id && this.id === this.#context.channel.getSnapshot().state?.activeTurn?.id;
    if (this.#onHold || awaitsEcho) return;
    this.#inStep = true;
    if (!turn) {
      const reason = this.#locator.whyAbsent(state);
      // On a link that has gone silent, state is still live while the host may be running the turn.
      if (reason?.code === "OutcomeUnknown") this.#loseSight(reason);
      // A turn that ran and has vanished has no text to give as a cancelled one's.
      else if (reason) this.#settle(this.#cancelling && !this.#locator.turn ? "cancelled" : reason);
      return;
    }
    this.#log?.catchUp(turn);
    if (this.#meter?.awaitsText) this.#meter.sawText(textOf(turn.responseParts, "markdown"));
    if (!("state" in turn)) this.#inputs.update(turn);
    else if (turn.state === "error") void this.#fail(turn);
    else this.#settle(turn.state === "cancelled" ? "cancelled" : "completed");
  }

  async #fail(turn: Turn): Promise<void> {
    const { host } = this.#context;
    this.#onHold = true;
    this.#inputs.update();
    // VS Code fails a first turn before it says that the session could not be set up. A round trip lets that arrive.
    if (this.#session?.lifecycle === "creating") await host.request("ping", {});
    this.#settle(explain(turnFailed(contextOf(host), errorOf(turn)), host, this.#session));
  }

  #loseSight(problem: Problem): void {
    if (!this.#outcome) this.#lostSight = fail(problem);
    this.#settle(problem);
  }

  #settle(end: TurnEnd): void {
    if (this.#outcome) return;
    this.#outcome = typeof end === "string" ? ok(resultOf(this.#locator.turn, end)) : fail(end);
    for (const cleanup of this.#cleanups.splice(0)) cleanup();
    this.#withdrawStart.abort();
    if (!this.#live) this.#withdrawCancel?.abort();
    this.#locator.message?.done();
    this.#inputs.update();
    this.#log?.end(typeof end === "string" ? undefined : end);
    this.#meter?.end(end);
    this.#changes.settle(ok());
  }
}
