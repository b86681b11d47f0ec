import { fail, ok, type ResourceChange, type Result } from "@ahp/abstractions";
import type { Channel } from "../channels/types.js";
import type { HostConnection } from "../connection/types.js";
import { contextOf } from "../support/context.js";
import { EventQueue } from "../support/event-queue.js";
import type { StreamOptions, WaitOptions } from "../support/options.js";
import { malformed } from "../support/problems.js";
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
  /** The watch was interrupted and works again. Anything may have changed meanwhile, so read what you need anew. */
  | { readonly type: "missed" };

/** Watches a file or folder on the host, across reconnects, until the stream is disposed of or the host is closed. */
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
    const created = await host.request("createResourceWatch", params, { ...options, generation });
    if (!created.ok || queue.ended || (generation && generation !== watchedOn)) return created;
    if (typeof created.value?.channel !== "string") return fail(malformed("a watch with no channel"));
    const channel = host.channel("resourceWatch", created.value.channel);
    watchedOn = currentGeneration();
    lease = channel;
    channel.onEvent((event) => {
      if (event.type === "snapshot" && established) queue.push({ type: "missed" });
      const changes =
        event.type === "action" && event.envelope.rejectionReason == null && event.envelope.action.changes?.items;
      if (Array.isArray(changes)) queue.push({ type: "changed", changes });
    });
    channel.confirmed.subscribe(() => {
      const synced = channel.confirmed.getSnapshot();
      if (synced.status === "ended" && lease === channel && currentGeneration()) queue.end(synced.problem);
    });
    // Another watch of the same path may have loaded this channel already, and then no snapshot comes.
    if (established && channel.confirmed.getSnapshot().state) queue.push({ type: "missed" });
    return channel.ready(options);
  }

  function followConnection(): void {
    const generation = currentGeneration();
    const link = host.state.getSnapshot();
    if (link.status === "closed") queue.end();
    else if (link.status === "failed") queue.end(link.problem);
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
