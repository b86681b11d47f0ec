import type { ActionEnvelope, Problem, Result, SubscribeResult } from "@ahp/abstractions";
import type { Hub } from "../connection/hub.js";
import type { Rpc } from "../rpc/rpc.js";
import type { Backoff } from "../support/backoff.js";
import type { Replica, ResyncReason } from "./replica.js";

/** A channel whose `subscribe` is cut this often in a row may be the cause, as when its snapshot is too big for a relay. */
const SUSPECT_CUTS = 3;

interface Attempt {
  readonly abort: AbortController;
  /** Actions that came before the reply: the snapshot may or may not include them. */
  readonly early: ActionEnvelope[];
  /** A fault since `subscribe` was sent, which the snapshot may be too old to mend. */
  doubt?: [Problem, ResyncReason];
  done?: Promise<void>;
}

/** Gets one channel its snapshots: sends `subscribe`, and decides when to send it again. */
export class Loader {
  readonly #hub: Hub;
  readonly #replica: Replica;
  readonly #connection: () => Rpc | undefined;
  readonly #backoff: Backoff;
  #attempt?: Attempt;
  #refreshWanted = false;
  #cuts = 0;
  #stopped = false;
  /** The connection on which the host may be sending this channel. */
  subscribedOn?: Rpc;

  constructor(hub: Hub, replica: Replica, connection: () => Rpc | undefined) {
    this.#hub = hub;
    this.#replica = replica;
    this.#connection = connection;
    this.#backoff = hub.link.newBackoff();
  }

  get busy(): boolean {
    return this.#attempt !== undefined;
  }

  get refreshing(): boolean {
    return this.busy || this.#refreshWanted;
  }

  /** Keeps an action back while a snapshot is on its way, and says whether it did. */
  hold(envelope: ActionEnvelope): boolean {
    return this.#attempt?.early.push(envelope) !== undefined;
  }

  refresh(): void {
    this.#refreshWanted = true;
    this.#backoff.cancel();
    void this.load();
  }

  /** After a fault: at once the first time, and with backoff if faults keep coming. */
  reload(problem: Problem, reason: ResyncReason, isNews: boolean): void {
    if (this.#attempt) this.#attempt.doubt ??= [problem, reason];
    else if (!isNews) return;
    // Deferred, so that a burst of bad frames costs one snapshot.
    else if (reason === "removal" || this.#backoff.failed() === 1) queueMicrotask(() => void this.load());
    else this.#retryLater();
  }

  /** A suspect channel waits until the host is connected, so that it cannot keep the others from recovering. */
  recover(): Promise<void> | undefined {
    return this.#cuts < SUSPECT_CUTS ? this.load() : undefined;
  }

  connected(): void {
    if (this.#cuts < SUSPECT_CUTS) void this.load();
    else this.#retryLater();
  }

  disconnected(): void {
    this.#backoff.cancel();
  }

  /** Subscribes, if there is a need and a way. Resolves when that has been answered. */
  load(): Promise<void> | undefined {
    const { uri, options, mark } = this.#replica;
    const rpc = this.#connection();
    if (this.#attempt || this.#stopped || this.#backoff.waiting || !rpc || !(mark || this.#refreshWanted)) {
      return this.#attempt?.done;
    }
    const attempt: Attempt = { abort: new AbortController(), early: [] };
    const wasWanted = this.#refreshWanted;
    this.#attempt = attempt;
    this.#refreshWanted = false;
    this.subscribedOn = rpc;
    const params = { channel: uri, view: options.view, delivery: options.delivery };
    attempt.done = new Promise((resolve) =>
      this.#hub.auth.call(rpc, "subscribe", params, { signal: attempt.abort.signal }, (result) => {
        resolve();
        if (this.#stopped) return;
        const problem = this.#finish(attempt, rpc, result);
        if (!problem) return;
        this.#refreshWanted ||= wasWanted;
        this.#failed(rpc, problem);
      }),
    );
    return attempt.done;
  }

  stop(): void {
    this.#stopped = true;
    this.#backoff.cancel();
    this.#attempt?.abort.abort();
    this.#attempt = undefined;
    this.subscribedOn?.notify("unsubscribe", { channel: this.#replica.uri });
  }

  #finish(attempt: Attempt, rpc: Rpc, result: Result<unknown>): Problem | undefined {
    const replica = this.#replica;
    const snapshot = result.ok ? (result.value as SubscribeResult | null)?.snapshot : undefined;
    const fromSeq = snapshot?.fromSeq ?? Infinity;
    for (const envelope of attempt.early) if (envelope.serverSeq <= fromSeq) replica.take(envelope);
    const problem = result.ok ? replica.install(snapshot, rpc) : result.problem;
    // A fault in the frames since `subscribe` was sent must show before anyone can take this state for live.
    const { doubt } = attempt;
    attempt.doubt = undefined;
    this.#attempt = undefined;
    if (!problem) {
      this.#cuts = 0;
      this.#backoff.succeeded();
      if (doubt) replica.invalidate(...doubt);
    }
    for (const envelope of attempt.early) if (envelope.serverSeq > fromSeq) replica.take(envelope);
    if (problem) return problem;
    replica.changed();
    this.#hub.outbox.flush();
    if (this.#refreshWanted) void this.load();
    return undefined;
  }

  #failed(rpc: Rpc, problem: Problem): void {
    const replica = this.#replica;
    this.#backoff.failed();
    if (rpc.reason) {
      this.#cuts += problem.code === "LimitExceeded" ? SUSPECT_CUTS : 1;
      if (this.#cuts < SUSPECT_CUTS) return;
    } else {
      const final =
        replica.mirror || replica.isWitness
          ? problem.code === "NotFound" || problem.code === "PolicyRejected"
          : problem.code !== "Timeout";
      // The connection cannot do without the root channel, so that is never given up.
      if (final && replica.kind !== "root") {
        if (problem.rpc) this.subscribedOn = replica.mirror && rpc;
        replica.end(problem);
        return;
      }
      this.#retryLater();
      this.#hub.outbox.flush();
    }
    replica.failWaiters(problem);
    this.#hub.runtime.report(problem);
  }

  #retryLater(): void {
    if (!this.#stopped && this.#connection()) this.#backoff.wait(() => void this.load());
  }
}
