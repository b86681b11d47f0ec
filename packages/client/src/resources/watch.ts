import { fail, ok, type ResourceChange, type Result } from "@ahp/abstractions";
import type { Channel } from "../channels/types.js";
import type { HostConnection } from "../connection/types.js";
import { contextOf } from "../support/context.js";
import { EventQueue } from "../support/event-queue.js";
import { withLateReply } from "../support/late-reply.js";
import type { StreamOptions, WaitOptions } from "../support/options.js";
import { objectsIn } from "../support/plain-data.js";
import { malformed } from "../support/problems.js";
import { failureOf } from "../support/store.js";
import type { EventStream } from "../support/types.js";

export interface WatchOptions extends StreamOptions, WaitOptions {
  recursive?: boolean;
  /** Glob patterns. */
  includes?: string[];
  /** Glob patterns. */
  excludes?: string[];
}

export type WatchEvent =
  | { readonly type: "changed"; readonly changes: readonly ResourceChange[] }
  /** The watch was interrupted, or the host's report was unreadable. Anything may have changed, so read what you need anew. */
  | { readonly type: "missed" };

/**
 * Watches a file or folder on the host, across reconnects, until the stream is disposed of or the host is closed. The
 * stream throws if the watch can't be made again, or if its reader falls too far behind.
 *
 * @example
 * using watch = unwrap(await watchResource(host, uri, { recursive: true }));
 * for await (const event of watch) console.log(event);
 */
export async function watchResource(
  host: HostConnection,
  uri: string,
  { recursive, includes, excludes, ...options }: WatchOptions = {},
): Promise<Result<EventStream<WatchEvent>>> {
  const params = {
    uri,
    recursive,
    includes: includes && { items: includes },
    excludes: excludes && { items: excludes },
  };
  const queue = new EventQueue<WatchEvent>(contextOf(host), "subscription", options);
  let lease: Channel<"resourceWatch"> | undefined;
  let watchedOn: number | undefined;
  let established = false;

  const currentGeneration = (): number | undefined => {
    const state = host.state.getSnapshot();
    return state.status === "connected" ? state.generation : undefined;
  };

  /** A host frees a watch with its connection, so each connection makes its own. */
  async function establish(generation?: number): Promise<Result<unknown>> {
    const created = await withLateReply(host, {
      ...options,
      method: "createResourceWatch",
      send: (waiting) => host.request("createResourceWatch", params, { ...waiting, generation }),
      late: (outcome) => free(host, outcome),
    });
    if (!created.ok || (generation && generation !== watchedOn)) return created;
    if (queue.ended) {
      free(host, created);
      return created;
    }
    if (typeof created.value?.channel !== "string") return fail(malformed("a watch with no channel"));
    const channel = host.channel("resourceWatch", created.value.channel);
    watchedOn = currentGeneration();
    lease = channel;
    channel.onEvent((event) => {
      if (event.type === "snapshot" && established) queue.push({ type: "missed" });
    });
    channel.onAction((action) => {
      if (action.type !== "resourceWatch/changed") return;
      const items = action.changes?.items;
      const changes = objectsIn(items).filter((change) => typeof change.uri === "string");
      const isWhole = Array.isArray(items) && changes.length === items.length;
      if (isWhole || changes.length) queue.push({ type: "changed", changes });
      if (!isWhole) queue.push({ type: "missed" });
    });
    channel.confirmed.subscribe(() => {
      const failure = failureOf(channel.confirmed.getSnapshot());
      if (failure && lease === channel && currentGeneration()) queue.end(failure);
    });
    // Another watch of the same path may have loaded this channel already, and then no snapshot comes.
    if (established && channel.confirmed.getSnapshot().state) queue.push({ type: "missed" });
    return channel.ready(options);
  }

  function followConnection(): void {
    const generation = currentGeneration();
    const hostState = host.state.getSnapshot();
    if (hostState.status === "closed") queue.end();
    else if (hostState.status === "failed") queue.end(hostState.problem);
    if (generation === watchedOn || queue.ended) return;
    watchedOn = generation;
    lease?.release();
    lease = undefined;
    if (!generation) return;
    void establish(generation).then((outcome) => {
      if (!outcome.ok && currentGeneration() === generation) queue.end(outcome.problem);
    });
  }

  const first = await establish();
  established = true;
  queue.onEnd(host.state.subscribe(followConnection)).onEnd(() => lease?.release());
  if (first.ok) followConnection();
  else queue.end();
  return first.ok ? ok(queue) : first;
}

/** Ends a watch that nobody wants any more. No command does that: a host frees one when its last subscriber leaves. */
function free(host: HostConnection, created: Result<{ channel: string }>): void {
  if (!created.ok || typeof created.value?.channel !== "string") return;
  const channel = host.channel("resourceWatch", created.value.channel);
  void channel.ready().then(() => channel.release());
}
