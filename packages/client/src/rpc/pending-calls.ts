import { type Clock, fail, type JsonRpcRequest, type Problem, type RequestId, type Result } from "@ahp/abstractions";
import { deadline, onAbort, settled } from "../support/deadline.js";
import { cancelled, timedOut, withSent } from "../support/problems.js";
import type { Transfers } from "../support/transfers.js";

/** Most replies come sooner than this, so their calls never pay for a timer of their own. */
const GRACE_MS = 100;

export interface CallLimit {
  readonly timeoutMs: number;
  /** Set if the timeout allows for a slow frame. */
  readonly transfers?: Transfers;
  /** How many times the usual wait this call has been given. */
  readonly patience: number;
}

interface Call {
  readonly request: JsonRpcRequest;
  readonly done: (result: Result<unknown>) => void;
  readonly limit: CallLimit;
  readonly startedAt: number;
  readonly clearSignal?: () => void;
  clearTimer?: () => void;
}

/** The requests that await a reply. Each is settled once: by its reply, its timeout, its signal or the close. */
export class PendingCalls {
  readonly #clock: Clock;
  /** Each slot is emptied as it leaves: V8 keeps a busy map's old tables, and all in them, until a full collection. */
  readonly #slots = new Map<RequestId | null, { call?: Call }>();
  #clearGrace?: () => void;

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  /** The most patience that any call has been given. */
  get patience(): number {
    return [...this.#slots.values()].reduce((most, { call }) => Math.max(most, call?.limit.patience ?? 1), 1);
  }

  requestFor(id: RequestId | null): JsonRpcRequest | undefined {
    return this.#slots.get(id)?.call?.request;
  }

  add(request: JsonRpcRequest, limit: CallLimit, signal: AbortSignal | undefined, done: Call["done"]): void {
    const clearSignal = signal && onAbort(signal, () => this.fail(request.id, cancelled()));
    const call: Call = { request, done, limit, startedAt: this.#clock.now(), clearSignal, clearTimer: undefined };
    this.#slots.set(request.id, { call });
    if (limit.timeoutMs <= GRACE_MS) this.#time(call, 0);
    else this.#clearGrace ??= this.#clock.setTimer(GRACE_MS, () => this.#timeTheRest());
  }

  settle(id: RequestId | null, result: Result<unknown>): void {
    const slot = this.#slots.get(id);
    if (!slot?.call) return;
    const { call } = slot;
    slot.call = undefined;
    this.#slots.delete(id);
    call.clearTimer?.();
    call.clearSignal?.();
    call.done(result);
    // Put off, since whoever awaited this call may be about to make another.
    if (!this.#slots.size) void settled.then(this.#restIfIdle);
  }

  /** Fails a call whose request has left. */
  fail(id: RequestId | null, problem: Problem): void {
    this.settle(id, fail(withSent(problem, true)));
  }

  failAll(reason: Problem): void {
    for (const id of this.#slots.keys()) this.fail(id, reason);
  }

  readonly #restIfIdle = (): void => {
    if (this.#slots.size) return;
    this.#clearGrace?.();
    this.#clearGrace = undefined;
  };

  #timeTheRest(): void {
    this.#clearGrace = undefined;
    const now = this.#clock.now();
    for (const { call } of this.#slots.values()) {
      // Bounded both ways, since the clock may have been set meanwhile.
      if (call && !call.clearTimer) this.#time(call, Math.min(GRACE_MS, Math.max(0, now - call.startedAt)));
    }
  }

  #time(call: Call, waitedMs: number): void {
    const { request, limit } = call;
    const giveUp = (): void => this.fail(request.id, timedOut(request.method, limit.timeoutMs));
    call.clearTimer = deadline(this.#clock, limit.timeoutMs - waitedMs, undefined, giveUp, limit.transfers);
  }
}
