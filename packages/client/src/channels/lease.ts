import { type ChannelKind, type ChannelStateMap, fail, ok, type Problem, type Result } from "@ahp/abstractions";
import { EventQueue } from "../support/event-queue.js";
import type { WaitOptions } from "../support/options.js";
import { timedOut } from "../support/problems.js";
import { Changes } from "../support/store.js";
import type { ChannelEvent, EventStream, Synced } from "../support/types.js";
import { Waiters } from "../support/waiters.js";
import { isStateless } from "./kinds.js";
import type { Intent } from "./overlay.js";
import { notConnected, released } from "./problems.js";
import type { Replica } from "./replica.js";
import type { ChannelServices } from "./services.js";
import type { Channel, EventOf } from "./types.js";

/** One holder's handle on a replica. Its casts give the host's untagged state the kind that the app asked for. */
export function lease<K extends ChannelKind>(
  { runtime, status }: ChannelServices,
  replica: Replica,
  kind: K,
): Channel<K> {
  type State = ChannelStateMap[K];
  const awaitingLive = new Waiters<State>(runtime.clock);
  const awaitingFresh = new Waiters<State>(runtime.clock);
  /** Undoes each listener and iterator. Given a problem, an iterator throws it. */
  const attached = new Set<(problem?: Problem) => void>();
  /** The last snapshot, once the lease is released. */
  let last: Synced<unknown> | undefined;

  const getSnapshot = () => (last ?? replica.view()) as Synced<State>;
  const refusal = (): Problem | undefined => (last ? released() : (replica.ended ?? status.stopped));
  // One object, since each further one that a frame has to reach costs a cache miss when there are many channels.
  const changes = Object.assign(new Changes(runtime.report), {
    /** Set while somebody waits for the channel, and no look at its state is due yet. */
    isWaiting: false,
    review() {
      if (replica.ended) endStreams(replica.ended);
      // Checked once the frame is done with, when the state is no longer between two steps.
      if (changes.isWaiting) queueMicrotask(settleWaiters);
      changes.isWaiting = false;
    },
    failed: failWaiters,
  });
  const letGo = replica.hold(changes);

  function failWaiters(problem: Problem): void {
    awaitingLive.settle(fail(problem));
    awaitingFresh.settle(fail(problem));
  }

  function settleWaiters(): void {
    const problem = refusal();
    const synced = getSnapshot();
    if (problem) failWaiters(problem);
    else if (synced.status === "live") {
      awaitingLive.settle(ok(synced.state));
      if (!replica.loader.refreshing) awaitingFresh.settle(ok(synced.state));
    }
    changes.isWaiting = awaitingLive.size + awaitingFresh.size > 0;
  }

  function wait(waiters: Waiters<State>, { signal, timeoutMs }: WaitOptions = {}): Promise<Result<State>> {
    const ms = timeoutMs ?? runtime.limits.requestTimeoutMs;
    const outcome = waiters.wait(signal, {
      ms,
      transfers: timeoutMs === undefined ? runtime.transfers : undefined,
      problem: () =>
        status.connected ? (replica.loadProblem ?? timedOut("subscribe", ms)) : notConnected(status.problem),
    });
    settleWaiters();
    return outcome;
  }

  function attach(listener: (event: ChannelEvent) => void, onDetach?: (problem?: Problem) => void): () => void {
    if (last) return () => {};
    const off = replica.events.on(listener);
    const detach = (problem?: Problem): void => {
      off();
      if (attached.delete(detach)) onDetach?.(problem);
    };
    attached.add(detach);
    return () => detach();
  }

  /** A channel that was disposed of or closed has simply finished. One that could not be loaded has failed. */
  function endStreams(problem: Problem): void {
    const hasFinished = (replica.mirror && problem.code === "NotFound") || status.isClosed;
    for (const detach of attached) detach(hasFinished ? undefined : problem);
  }

  function release(): void {
    if (last) return;
    const synced = replica.confirmed();
    last = synced.status === "ended" ? synced : { status: "ended", state: synced.state, problem: released() };
    for (const detach of attached) detach();
    changes.announce();
    settleWaiters();
    letGo();
  }

  const { context } = runtime;
  const confirmed = {
    context,
    getSnapshot: () => (last ?? replica.confirmed()) as Synced<State>,
    subscribe: changes.on,
  };
  const onEvent: Channel<K>["onEvent"] = (listener) => attach(listener as (event: ChannelEvent) => void);

  return {
    kind,
    uri: replica.uri,
    context,
    getSnapshot,
    subscribe: changes.on,
    confirmed,
    ready: (options) => wait(awaitingLive, options),
    refresh(options) {
      if (!last) replica.loader.refresh();
      return wait(awaitingFresh, options);
    },
    dispatch: (action, options = {}) => replica.dispatches.add(action as Intent, options, refusal()),
    onEvent,
    onAction: (listener) =>
      onEvent((event) => {
        if (event.type === "action" && event.envelope.rejectionReason == null) {
          listener(event.envelope.action, event.envelope);
        }
      }),
    events(options) {
      const queue = new EventQueue<ChannelEvent>(context, "subscription", options);
      if (replica.mirror && !isStateless(kind) && !last) queue.push(replica.snapshotEvent());
      const detach = attach(
        (event) => queue.push(event, "replayed" in event),
        (problem) => queue.end(problem),
      );
      if (last) queue.end();
      else if (replica.ended) endStreams(replica.ended);
      return queue.onEnd(detach) as EventStream<EventOf<K>>;
    },
    release,
    [Symbol.dispose]: release,
  };
}
