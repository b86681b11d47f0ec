import {
  AhpError,
  fail,
  type InitializeResult,
  type ITransport,
  ok,
  type Problem,
  type Result,
  type Store,
} from "@ahp/abstractions";
import { context, ROOT_CONTEXT } from "@opentelemetry/api";
import { notConnected } from "../channels/problems.js";
import type { Connection, ConnectionStatus, Phase } from "../channels/services.js";
import type { Rpc } from "../rpc/rpc.js";
import type { Runtime } from "../rpc/runtime.js";
import { Backoff } from "../support/backoff.js";
import { deadline } from "../support/deadline.js";
import { Emitter } from "../support/emitter.js";
import { clientClosed, connectionLost } from "../support/problems.js";
import { Changes } from "../support/store.js";
import { Waiters } from "../support/waiters.js";
import { keepAlive } from "./keep-alive.js";
import { onNetworkBack } from "./network-back.js";
import { openTimedOut, reconnectAsked } from "./problems.js";
import type { ConnectionSettings } from "./settings.js";
import type { HostState } from "./types.js";

/** The same attempt would fail the same way. */
const FATAL = ["ProviderOutdated", "PolicyRejected", "ValidationFailed"];

/** What the loop does with each transport that it opens. `closed` must be called when the transport ends. */
export type Attach = (
  transport: ITransport,
  closed: (reason: Problem) => void,
) => {
  readonly rpc: Rpc;
  /** Brings everything up to date. On failure it closes the transport. `again` asks for another transport at once. */
  recover(enter: (phase: Phase) => void): Promise<InitializeResult | "again" | undefined>;
};

/** Keeps one connection open, and decides when to try again. */
export class RetryLoop implements ConnectionStatus {
  readonly #runtime: Runtime;
  readonly #settings: ConnectionSettings;
  readonly #attach: Attach;
  readonly #backoff: Backoff;
  readonly #transitions: Emitter;
  readonly #changes: Changes;
  readonly #waiters: Waiters<InitializeResult>;
  #state: HostState = { status: "connecting" };
  #problem?: Problem = notConnected();
  #current?: Connection;
  /** How many connections have succeeded. */
  #generation = 0;
  /** Ends the attempt or the connection in hand, with no retry. */
  #abandon?: (reason: Problem) => Promise<void> | undefined;
  #closing?: Promise<unknown>;
  #stopWatchingNetwork?: () => void;
  readonly onChange: ConnectionStatus["onChange"];
  readonly store: Store<HostState>;

  constructor(runtime: Runtime, settings: ConnectionSettings, attach: Attach) {
    this.#runtime = runtime;
    this.#settings = settings;
    this.#attach = attach;
    this.#backoff = this.newBackoff();
    this.#transitions = new Emitter(runtime.report);
    this.#changes = new Changes(runtime.report);
    this.#waiters = new Waiters(runtime.clock);
    this.onChange = this.#transitions.on;
    this.store = { getSnapshot: () => this.#state, subscribe: this.#changes.on };
  }

  get current(): Connection | undefined {
    return this.#current;
  }

  get connected(): Connection | undefined {
    return this.#problem ? undefined : this.#current;
  }

  get problem(): Problem | undefined {
    return this.#problem;
  }

  get isClosed(): boolean {
    return this.#state.status === "closed";
  }

  get stopped(): Problem | undefined {
    return this.#state.status === "failed" || this.isClosed ? this.#problem : undefined;
  }

  get refusal(): Problem | undefined {
    return this.#generation || this.#state.status === "connecting" ? this.stopped : this.#problem;
  }

  newBackoff(): Backoff {
    return new Backoff(this.#runtime.clock, this.#settings.backoff, this.#settings.random);
  }

  ready(signal?: AbortSignal): Promise<Result<InitializeResult>> {
    if (this.#state.status === "connected") return Promise.resolve(ok(this.#state.handshake));
    return this.stopped ? Promise.resolve(fail(this.stopped)) : this.#waiters.wait(signal);
  }

  reconnect(signal?: AbortSignal): Promise<Result<InitializeResult>> {
    if (!this.isClosed) {
      const problem = this.#problem ?? reconnectAsked();
      this.#backoff.reset();
      this.#restart(
        this.#generation ? { status: "reconnecting", attempt: 1, problem } : { status: "connecting" },
        problem,
      );
    }
    return this.ready(signal);
  }

  async close(): Promise<void> {
    if (!this.isClosed) {
      const problem = clientClosed();
      this.#stopWaiting();
      this.#enter({ status: "closed" }, problem);
      this.#waiters.settle(fail(problem));
      this.#closing = Promise.all([this.#closing, this.#abandon?.(problem)]);
    }
    await this.#closing;
  }

  attempt(): void {
    if (this.isClosed) return;
    this.#stopWaiting();
    const { clock, telemetry, secrets } = this.#runtime;
    const { transport: open, transportLimits, keepAlive: pings } = this.#settings;
    const opening = new AbortController();
    const isRetry = this.#generation > 0;
    let rpc: Rpc | undefined;
    let isOver = false;
    const count = (outcome: string): void => {
      if (isRetry) telemetry.instruments.reconnects.add(1, { "ahp.outcome": outcome });
    };
    const abandon = (reason: Problem): Promise<void> | undefined => {
      isOver = true;
      clearOpenTimer();
      if (!rpc) opening.abort(new AhpError(reason));
      return rpc?.close(reason);
    };
    const failed = (reason: Problem): void => {
      if (isOver) return;
      if (!this.connected) count("error");
      const state = this.#state;
      this.#closing = abandon(reason);
      // The app's abort listeners may have closed the connection, or started another attempt.
      if (this.#state === state && this.#abandon === abandon) this.#failed(reason);
    };
    const { openTimeoutMs } = transportLimits;
    const clearOpenTimer = deadline(clock, openTimeoutMs, undefined, () => failed(openTimedOut(openTimeoutMs)));
    this.#abandon = abandon;

    const run = async (): Promise<void> => {
      const transport = await open(opening.signal, transportLimits);
      if (isOver) return transport.close();
      clearOpenTimer();
      const attached = this.#attach(transport, failed);
      const enter = (phase: Phase): void => {
        if (!isOver) this.#current = { rpc: attached.rpc, phase, generation: this.#generation + 1 };
      };
      rpc = attached.rpc;
      enter("handshake");
      rpc.start();
      if (pings && !isOver) keepAlive(rpc, clock, pings);
      const handshake = await attached.recover(enter);
      if (isOver || !handshake) return;
      if (handshake === "again") return this.#restart(this.#state, this.#problem);
      count("ok");
      this.#backoff.succeeded();
      enter("connected");
      this.#enter({ status: "connected", generation: ++this.#generation, handshake });
      if (!isOver) this.#waiters.settle(ok(handshake));
    };
    // A retry is no part of whatever span was active when its timer was set.
    (isRetry ? context.with(ROOT_CONTEXT, run) : run()).catch((cause) =>
      failed(secrets.redactProblem(connectionLost(cause))),
    );
  }

  /** Starts an attempt in place of the wait, the attempt or the connection in hand. */
  #restart(state: HostState, problem: Problem | undefined): void {
    const abandon = this.#abandon;
    this.#enter(state, problem);
    this.#closing = Promise.all([abandon?.(reconnectAsked()), this.#closing]).then(() => {});
    // Ending a connection runs the app's abort listeners, which may have started an attempt already.
    if (this.#abandon === abandon) this.attempt();
  }

  #failed(problem: Problem): void {
    const attempt = this.#backoff.failed();
    const givesUp = FATAL.includes(problem.code) || attempt > this.#settings.backoff.maxAttempts;
    if (!givesUp) {
      this.#backoff.wait(() => this.attempt());
      this.#stopWatchingNetwork = onNetworkBack(() => this.attempt());
    }
    this.#waiters.settle(fail(problem));
    this.#enter(givesUp ? { status: "failed", problem } : { status: "reconnecting", attempt, problem }, problem);
  }

  #stopWaiting(): void {
    this.#backoff.cancel();
    this.#stopWatchingNetwork?.();
    this.#stopWatchingNetwork = undefined;
  }

  /** Every state but `connected` has a problem, and no transport. */
  #enter(state: HostState, problem?: Problem): void {
    this.#state = state;
    this.#problem = problem;
    if (problem) this.#current = undefined;
    this.#transitions.emit();
    this.#changes.announce();
  }
}
