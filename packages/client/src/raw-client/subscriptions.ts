import type { Problem, Snapshot } from "@ahp/abstractions";
import type { Runtime } from "../rpc/runtime.js";
import { Backlog } from "../support/backlog.js";
import { EventQueue } from "../support/event-queue.js";
import type { StreamOptions } from "../support/options.js";
import { backlogOverflow } from "../support/problems.js";
import type { ChannelEvent } from "../support/types.js";

export const snapshotEvent = ({ resource, state, fromSeq }: Snapshot): ChannelEvent => ({
  type: "snapshot",
  channel: resource,
  state,
  fromSeq,
});

/** One reader's view of a channel: a snapshot, then exactly what came after it. */
export class Reader {
  readonly queue: EventQueue<ChannelEvent>;
  /** Events that came before the snapshot, until it is known which of them it includes. */
  #early?: Backlog<ChannelEvent>;
  #fromSeq = -Infinity;

  constructor(runtime: Runtime, options?: StreamOptions) {
    this.queue = new EventQueue(runtime.context, "subscription", options);
    this.#early = new Backlog(runtime.limits);
  }

  /** `first` is the snapshot, or the replay that stands in for one. */
  open(first: readonly ChannelEvent[]): void {
    const early = this.#early?.items ?? [];
    this.#early = undefined;
    for (const event of [...first, ...early]) this.push(event);
  }

  push(event: ChannelEvent): void {
    if (this.#early) {
      if (!this.#early.add(event)) this.queue.end(backlogOverflow());
    } else if (event.type === "action") {
      const { serverSeq } = event.envelope;
      if (serverSeq <= this.#fromSeq) return;
      // A live action that overtook the replay may also be in it.
      if (event.replayed) this.#fromSeq = serverSeq;
      this.queue.push(event, event.replayed);
    } else {
      if (event.type === "snapshot") this.#fromSeq = event.fromSeq;
      this.queue.push(event);
    }
  }
}

/** The readers of each channel of one connection. */
export class Subscriptions {
  readonly #runtime: Runtime;
  readonly #readers = new Map<string, Set<Reader>>();
  /** Readers that collect for the first caller of `attachSubscription`. */
  readonly #unclaimed = new Map<string, Reader>();
  readonly #counted = new Map<string, () => void>();

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
  }

  add(channel: string, options?: StreamOptions): Reader {
    const reader = new Reader(this.#runtime, options);
    const readers = this.#readers.get(channel) ?? new Set();
    this.#readers.set(channel, readers.add(reader));
    reader.queue.onEnd(() => {
      readers.delete(reader);
      if (!readers.size) this.#readers.delete(channel);
      if (this.#unclaimed.get(channel) === reader) this.#unclaimed.delete(channel);
    });
    return reader;
  }

  reserve(channel: string): Reader {
    this.#unclaimed.get(channel)?.queue.end();
    const reader = this.add(channel);
    this.#unclaimed.set(channel, reader);
    return reader;
  }

  claim(channel: string): Reader | undefined {
    const reader = this.#unclaimed.get(channel);
    this.#unclaimed.delete(channel);
    return reader;
  }

  /** Notes that the host now sends this channel. */
  activate(channel: string): void {
    if (!this.#counted.has(channel)) this.#counted.set(channel, this.#runtime.telemetry.subscription());
  }

  push(event: ChannelEvent): void {
    for (const reader of this.#readers.get(event.channel) ?? []) reader.push(event);
  }

  end(channel: string, problem?: Problem): void {
    for (const reader of this.#readers.get(channel) ?? []) reader.queue.end(problem);
    this.#counted.get(channel)?.();
    this.#counted.delete(channel);
  }

  endAll(problem?: Problem): void {
    for (const channel of [...this.#readers.keys(), ...this.#counted.keys()]) this.end(channel, problem);
  }
}
