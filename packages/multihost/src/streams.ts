import type { SessionSummary } from "@ahp/abstractions";
import {
  type ChannelEvent,
  type EventSink,
  type EventStream,
  eventStream,
  type StreamOptions,
  type Synced,
} from "@ahp/client";
import type { Member } from "./member.js";
import type { Registry, RegistryObserver } from "./registry.js";
import type { HostChange, HostedEvent, HostSnapshot, MultiHostOptions } from "./types.js";

type Stop = () => void;

const isReplayed = (event: ChannelEvent): boolean => event.type === "action" && event.replayed === true;

/** Makes `MultiHostClient`'s iterators. It listens to a host's events only while one of them is open. */
export class Streams {
  readonly #registry: Registry;
  readonly #options: MultiHostOptions;
  readonly #open = new Set<Pick<EventSink<unknown>, "end">>();

  constructor(registry: Registry, options: MultiHostOptions) {
    this.#registry = registry;
    this.#options = options;
  }

  events(options?: StreamOptions): EventStream<HostedEvent> {
    return this.#stream("host-subscription", options, (sink) => {
      const hooks = new Map<Member, Stop>();
      const add = (member: Member): void => {
        const forward = (event: ChannelEvent) => sink.push({ hostId: member.id, event }, isReplayed(event));
        hooks.set(member, member.connection.onEvent(forward));
      };
      const remove = (member: Member): void => {
        hooks.get(member)?.();
        hooks.delete(member);
      };
      this.#registry.members.forEach(add);
      const stop = this.#observe({ add, remove });
      return () => {
        stop();
        for (const unhook of hooks.values()) unhook();
      };
    });
  }

  changes(options?: StreamOptions): EventStream<HostChange> {
    return this.#stream("host-event", options, (sink) =>
      this.#observe({
        add: ({ id, entries }) => sink.push({ type: "added", hostId: id, state: entries[0].state }),
        state: ({ id }, state) => sink.push({ type: "state", hostId: id, state }),
        remove: ({ id }) => sink.push({ type: "removed", hostId: id }),
      }),
    );
  }

  eventsForHost(hostId: string, options?: StreamOptions & { uri?: string }): EventStream<ChannelEvent> {
    const uri = options?.uri;
    return this.#stream("host-resource", options, (sink) =>
      this.#whileKept(hostId, sink, ({ connection }) =>
        connection.onEvent((event) => {
          if (uri === undefined || event.channel === uri) sink.push(event, isReplayed(event));
        }),
      ),
    );
  }

  snapshots(hostId: string, signal?: AbortSignal): EventStream<HostSnapshot> {
    return this.#latest("host-snapshot", hostId, signal, (member) => ({
      getSnapshot: () => member.snapshot(),
      subscribe: (onChange) => member.onChange(onChange),
    }));
  }

  sessions(hostId: string, signal?: AbortSignal): EventStream<Synced<readonly SessionSummary[]>> {
    return this.#latest("host-summaries", hostId, signal, ({ connection }) => connection.sessions);
  }

  end(): void {
    for (const sink of this.#open) sink.end();
  }

  #stream<T>(name: string, options: StreamOptions | undefined, listen: (sink: EventSink<T>) => Stop): EventStream<T> {
    const { meterProvider, eventCapacity, eventCapacityBytes } = this.#options;
    const settings = {
      name,
      meterProvider,
      signal: options?.signal,
      capacity: options?.capacity ?? eventCapacity,
      capacityBytes: options?.capacityBytes ?? eventCapacityBytes,
    };
    return eventStream<T>((sink) => {
      const stop = listen(sink);
      this.#open.add(sink);
      if (this.#registry.closed) sink.end();
      return () => {
        this.#open.delete(sink);
        stop();
      };
    }, settings);
  }

  #observe(observer: RegistryObserver): Stop {
    this.#registry.observers.add(observer);
    return () => void this.#registry.observers.delete(observer);
  }

  #whileKept<T>(hostId: string, sink: EventSink<T>, listen: (member: Member) => Stop): Stop {
    const found = this.#registry.find(hostId);
    if (!found.ok) {
      sink.end(found.problem);
      return () => {};
    }
    const member = found.value;
    const stops = [member.onChange(() => member.removed && sink.end()), listen(member)];
    return () => {
      for (const stop of stops) stop();
    };
  }

  /** Yields the current value, and again after each change. It queues a getter, so a slow reader gets only the newest. */
  #latest<T>(
    name: string,
    hostId: string,
    signal: AbortSignal | undefined,
    source: (member: Member) => { getSnapshot(): T; subscribe(onChange: () => void): Stop },
  ): EventStream<T> {
    let waiting = false;
    const readers = this.#stream<() => T>(name, { signal, capacity: 1 }, (sink) =>
      this.#whileKept(hostId, sink, (member) => {
        const { getSnapshot, subscribe } = source(member);
        const offer = (): void => {
          if (waiting) return;
          waiting = true;
          sink.push(getSnapshot);
        };
        offer();
        return subscribe(offer);
      }),
    );
    const stream: EventStream<T> = {
      async next() {
        const read = await readers.next();
        waiting = false;
        return read.done ? read : { done: false, value: read.value() };
      },
      async return() {
        readers[Symbol.dispose]();
        return { done: true, value: undefined };
      },
      [Symbol.asyncIterator]: () => stream,
      [Symbol.dispose]: () => readers[Symbol.dispose](),
    };
    return stream;
  }
}
