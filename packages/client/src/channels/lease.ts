import {
  type ChannelKind,
  type ChannelStateMap,
  fail,
  ok,
  type Problem,
  type Result,
  type Store,
} from "@ahp/abstractions";
import type { Hub } from "../connection/hub.js";
import { EventQueue } from "../support/event-queue.js";
import type { StreamOptions, WaitOptions } from "../support/options.js";
import { timedOut } from "../support/problems.js";
import { Changes } from "../support/store.js";
import type { ChannelEvent, EventStream, Synced } from "../support/types.js";
import { Waiters } from "../support/waiters.js";
import type { Intent } from "./dispatches.js";
import { isStateless } from "./kinds.js";
import { notConnected, released } from "./problems.js";
import type { Holder, Replica } from "./replica.js";
import type { CallOptions, Channel, EventOf } from "./types.js";

/** One holder's handle on a replica. Its casts give the host's untagged state the kind that the app asked for. */
export class Lease<K extends ChannelKind> implements Channel<K> {
  readonly #hub: Hub;
  readonly #replica: Replica;
  readonly #holder: Holder;
  readonly #awaitingLive: Waiters<ChannelStateMap[K]>;
  readonly #awaitingFresh: Waiters<ChannelStateMap[K]>;
  /** Undoes each listener and iterator. Given a problem, an iterator throws it. */
  readonly #attached = new Set<(problem?: Problem) => void>();
  #released?: Synced<unknown>;
  readonly kind: K;
  readonly uri: string;
  readonly subscribe: Store<unknown>["subscribe"];
  readonly confirmed: Store<Synced<ChannelStateMap[K]>>;

  readonly getSnapshot = () => (this.#released ?? this.#replica.view()) as Synced<ChannelStateMap[K]>;

  constructor(hub: Hub, replica: Replica, kind: K) {
    this.#hub = hub;
    this.#replica = replica;
    this.#holder = Object.assign(new Changes(hub.runtime.report), {
      isWaiting: false,
      review: () => this.#review(),
      failed: (problem: Problem) => {
        this.#awaitingLive.settle(fail(problem));
        this.#awaitingFresh.settle(fail(problem));
      },
    });
    this.#awaitingLive = new Waiters(hub.runtime.clock);
    this.#awaitingFresh = new Waiters(hub.runtime.clock);
    this.kind = kind;
    this.uri = replica.uri;
    this.subscribe = this.#holder.on;
    this.confirmed = {
      getSnapshot: () => (this.#released ?? replica.confirmed()) as Synced<ChannelStateMap[K]>,
      subscribe: this.subscribe,
    };
    replica.holders.add(this.#holder);
  }

  ready(options?: WaitOptions): Promise<Result<ChannelStateMap[K]>> {
    return this.#wait(this.#awaitingLive, options);
  }

  refresh(options?: WaitOptions): Promise<Result<ChannelStateMap[K]>> {
    if (!this.#released) this.#replica.loader.refresh();
    return this.#wait(this.#awaitingFresh, options);
  }

  dispatch(action: Parameters<Channel<K>["dispatch"]>[0], options: CallOptions = {}): Promise<Result<void>> {
    return this.#replica.dispatches.add(action as Intent<unknown>, options, this.#refusal());
  }

  onEvent(listener: (event: EventOf<K>) => void): () => void {
    return this.#attach(listener as (event: ChannelEvent) => void);
  }

  onAction(listener: Parameters<Channel<K>["onAction"]>[0]): () => void {
    return this.onEvent((event) => {
      if (event.type === "action" && event.envelope.rejectionReason == null)
        listener(event.envelope.action, event.envelope);
    });
  }

  events(options?: StreamOptions): EventStream<EventOf<K>> {
    const replica = this.#replica;
    const queue = new EventQueue<ChannelEvent>(this.#hub.runtime.context, "subscription", options);
    if (replica.mirror && !isStateless(this.kind) && !this.#released)
      queue.push(replica.snapshotEvent(replica.mirror.state));
    const detach = this.#attach(
      (event) => queue.push(event, "replayed" in event),
      (problem) => queue.end(problem),
    );
    if (this.#released) queue.end();
    else if (replica.ended) this.#review();
    return queue.onEnd(detach) as EventStream<EventOf<K>>;
  }

  release(): void {
    if (this.#released) return;
    const { state, ...last } = this.#replica.confirmed();
    this.#released =
      last.status === "ended" ? this.#replica.confirmed() : { status: "ended", state, problem: released() };
    this.#replica.holders.delete(this.#holder);
    for (const detach of this.#attached) detach();
    this.#holder.announce();
    this.#check();
    if (!this.#replica.holders.size) this.#replica.changed();
  }

  [Symbol.dispose](): void {
    this.release();
  }

  #attach(listener: (event: ChannelEvent) => void, onDetach?: (problem?: Problem) => void): () => void {
    if (this.#released) return () => {};
    const off = this.#replica.events.on(listener);
    const detach = (problem?: Problem): void => {
      off();
      if (this.#attached.delete(detach)) onDetach?.(problem);
    };
    this.#attached.add(detach);
    return () => detach();
  }

  #refusal(): Problem | undefined {
    return this.#released ? released() : (this.#replica.ended ?? this.#hub.link.stopped);
  }

  #wait(waiters: Waiters<ChannelStateMap[K]>, options: WaitOptions = {}): Promise<Result<ChannelStateMap[K]>> {
    const { link, runtime } = this.#hub;
    const { signal, timeoutMs: ms = runtime.limits.requestTimeoutMs } = options;
    const outcome = waiters.wait(signal, {
      ms,
      problem: () => (link.rpc ? timedOut("subscribe", ms) : notConnected(link.problem)),
    });
    this.#check();
    return outcome;
  }

  #review(): void {
    const { ended, mirror } = this.#replica;
    if (ended) {
      const orderly = (mirror && ended.code === "NotFound") || this.#hub.link.state.status === "closed";
      for (const detach of this.#attached) detach(orderly ? undefined : ended);
    }
    if (!this.#holder.isWaiting) return;
    // Checked once the frame is done with, when the state is no longer between two steps.
    this.#holder.isWaiting = false;
    queueMicrotask(() => this.#check());
  }

  #check(): void {
    const refusal = this.#refusal();
    const synced = this.getSnapshot();
    if (refusal) this.#holder.failed(refusal);
    else if (synced.status === "live") {
      this.#awaitingLive.settle(ok(synced.state));
      if (!this.#replica.loader.refreshing) this.#awaitingFresh.settle(ok(synced.state));
    }
    this.#holder.isWaiting = this.#awaitingLive.size + this.#awaitingFresh.size > 0;
  }
}
