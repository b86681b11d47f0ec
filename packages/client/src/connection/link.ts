import {
  AhpError,
  fail,
  type InitializeResult,
  type ITransport,
  ok,
  type Problem,
  type Result,
  type Store,
  type TransportFactory,
} from "@ahp/abstractions";
import { context, ROOT_CONTEXT } from "@opentelemetry/api";
import { notConnected } from "../channels/problems.js";
import type { Rpc } from "../rpc/rpc.js";
import type { Runtime } from "../rpc/runtime.js";
import { Backoff, type BackoffPolicy, DEFAULT_BACKOFF } from "../support/backoff.js";
import { deadline } from "../support/deadline.js";
import { Emitter } from "../support/emitter.js";
import { withDefaults } from "../support/limits.js";
import { clientClosed, connectionLost, invalidOption } from "../support/problems.js";
import { Changes } from "../support/store.js";
import { Waiters } from "../support/waiters.js";
import { DEFAULT_KEEP_ALIVE, keepAlive } from "./keep-alive.js";
import { openTimedOut, reconnectAsked } from "./problems.js";
import type { ConnectOptions, HostState, KeepAliveOptions } from "./types.js";

/** The same attempt would fail the same way. */
const FATAL = ["ProviderOutdated", "PolicyRejected", "ValidationFailed"];

/** What a link does with each transport that it opens. */
export interface Protocol {
  /** Makes the connection, which must call `closed` when it ends. */
  attach(transport: ITransport, closed: (reason: Problem) => void): Rpc;
  /** Brings everything up to date. On failure it closes the connection. */
  recover(rpc: Rpc): Promise<InitializeResult | undefined>;
}

/** Keeps one connection open, and decides when to try again. */
export class Link {
  readonly #runtime: Runtime;
  readonly #factory: TransportFactory;
  readonly #policy: BackoffPolicy;
  readonly #random: () => number;
  readonly #keepAlive?: Required<KeepAliveOptions>;
  readonly #openTimeoutMs: number;
  readonly #backoff: Backoff;
  readonly #changes: Changes;
  readonly #waiters: Waiters<InitializeResult>;
  readonly #protocol: Protocol;
  /** Ends the attempt or the connection in hand, with no retry. */
  #abandon?: (reason: Problem) => Promise<void> | undefined;
  #closing?: Promise<unknown>;
  state: HostState = { status: "connecting" };
  /** Set only while connected. */
  rpc?: Rpc;
  /** Why there is no connection; absent while connected. */
  problem?: Problem = notConnected();
  /** How many connections have succeeded. */
  generation = 0;
  /** Told at once of each change of state, before any listener of the app. */
  readonly transitions: Emitter<HostState>;
  readonly store: Store<HostState>;

  constructor(runtime: Runtime, options: ConnectOptions, protocol: Protocol) {
    const { transport, reconnect, keepAlive, random = Math.random } = options;
    if (typeof transport !== "function")
      throw new AhpError(invalidOption("transport", "a TransportFactory, such as webSocket(url)"));
    this.#policy = withDefaults(DEFAULT_BACKOFF, reconnect === false ? { maxAttempts: 0 } : reconnect);
    if (this.#policy.jitter > 1) throw new AhpError(invalidOption("jitter", "from 0 to 1"));
    this.#keepAlive = keepAlive === false ? undefined : withDefaults(DEFAULT_KEEP_ALIVE, keepAlive);
    if (this.#keepAlive?.intervalMs === 0) throw new AhpError(invalidOption("intervalMs", "over 0"));
    this.#openTimeoutMs = withDefaults({ openTimeoutMs: 10_000 }, options).openTimeoutMs;
    this.#runtime = runtime;
    this.#factory = transport;
    this.#random = random;
    this.#protocol = protocol;
    this.#backoff = this.newBackoff();
    this.#changes = new Changes(runtime.report);
    this.#waiters = new Waiters(runtime.clock);
    this.transitions = new Emitter(runtime.report);
    this.store = { getSnapshot: () => this.state, subscribe: this.#changes.on };
  }

  /** Set when no attempt will be made, so that nobody should wait for one. */
  get stopped(): Problem | undefined {
    return this.state.status === "failed" || this.state.status === "closed" ? this.problem : undefined;
  }

  /** Set when those who are waiting for a connection should give up: also when a first attempt has failed. */
  get refusal(): Problem | undefined {
    return this.generation || this.state.status === "connecting" ? this.stopped : this.problem;
  }

  newBackoff(): Backoff {
    return new Backoff(this.#runtime.clock, this.#policy, this.#random);
  }

  ready(signal?: AbortSignal): Promise<Result<InitializeResult>> {
    if (this.state.status === "connected") return Promise.resolve(ok(this.state.handshake));
    return this.stopped ? Promise.resolve(fail(this.stopped)) : this.#waiters.wait(signal);
  }

  reconnect(signal?: AbortSignal): Promise<Result<InitializeResult>> {
    if (this.state.status !== "closed") {
      const problem = this.problem ?? reconnectAsked();
      const abandon = this.#abandon;
      this.#backoff.cancel();
      this.#backoff.failures = 0;
      this.#enter(
        this.generation ? { status: "reconnecting", attempt: 1, problem } : { status: "connecting" },
        problem,
      );
      this.#closing = Promise.all([abandon?.(reconnectAsked()), this.#closing]).then(() => {});
      // Ending a connection runs the app's abort listeners, which may have started an attempt already.
      if (this.#abandon === abandon) this.attempt();
    }
    return this.ready(signal);
  }

  async close(): Promise<void> {
    if (this.state.status !== "closed") {
      const problem = clientClosed();
      this.#backoff.cancel();
      this.#enter({ status: "closed" }, problem);
      this.#waiters.settle(fail(problem));
      this.#closing = Promise.all([this.#closing, this.#abandon?.(problem)]);
    }
    await this.#closing;
  }

  attempt(): void {
    if (this.state.status === "closed") return;
    const opening = new AbortController();
    const retrying = this.generation > 0;
    let rpc: Rpc | undefined;
    let over = false;
    const count = (outcome: string): void => {
      if (retrying) this.#runtime.telemetry.instruments.reconnects.add(1, { "ahp.outcome": outcome });
    };
    const abandon = (reason: Problem): Promise<void> | undefined => {
      over = true;
      clear();
      if (!rpc) opening.abort(new AhpError(reason));
      return rpc?.close(reason);
    };
    const failed = (reason: Problem): void => {
      if (over) return;
      if (!this.rpc) count("error");
      const { state } = this;
      this.#closing = abandon(reason);
      // The app's abort listeners may have closed the link, or started another attempt.
      if (this.state === state) this.#failed(reason);
    };
    const clear = deadline(this.#runtime.clock, this.#openTimeoutMs, undefined, () =>
      failed(openTimedOut(this.#openTimeoutMs)),
    );
    this.#abandon = abandon;

    const run = async (): Promise<void> => {
      const transport = await this.#factory(opening.signal);
      if (over) return transport.close();
      clear();
      rpc = this.#protocol.attach(transport, failed);
      rpc.start();
      if (this.#keepAlive && !over) keepAlive(rpc, this.#runtime.clock, this.#keepAlive);
      const handshake = await this.#protocol.recover(rpc);
      if (over || !handshake) return;
      count("ok");
      this.#backoff.succeeded();
      this.#enter({ status: "connected", generation: ++this.generation, handshake }, undefined, rpc);
      if (!over) this.#waiters.settle(ok(handshake));
    };
    // A retry is no part of whatever span was active when its timer was set.
    (retrying ? context.with(ROOT_CONTEXT, run) : run()).catch((cause) => failed(connectionLost(cause)));
  }

  #failed(problem: Problem): void {
    const attempt = this.#backoff.failed();
    const giveUp = FATAL.includes(problem.code) || attempt > this.#policy.maxAttempts;
    if (!giveUp) this.#backoff.wait(() => this.attempt());
    this.#waiters.settle(fail(problem));
    this.#enter(giveUp ? { status: "failed", problem } : { status: "reconnecting", attempt, problem }, problem);
  }

  #enter(state: HostState, problem?: Problem, rpc?: Rpc): void {
    this.state = state;
    this.problem = problem;
    this.rpc = rpc;
    this.transitions.emit(state);
    this.#changes.announce();
  }
}
