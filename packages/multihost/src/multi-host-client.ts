import {
  type ChannelKind,
  type InitializeResult,
  ok,
  type Problem,
  type Result,
  type SessionSummary,
  type Store,
  systemClock,
} from "@ahp/abstractions";
import type {
  CallOptions,
  Channel,
  ChannelEvent,
  ChannelOptions,
  EventStream,
  HostConnection,
  StreamOptions,
  Synced,
} from "@ahp/client";
import { dispatchOnce, handleOnCurrent } from "./client-handle.js";
import { thrownBy } from "./problems.js";
import { Registry } from "./registry.js";
import { Streams } from "./streams.js";
import type {
  HostChange,
  HostClientHandle,
  HostConfig,
  HostEntry,
  HostedAgent,
  HostedEvent,
  HostedSession,
  HostSnapshot,
  MultiHostOptions,
} from "./types.js";
import type { Announcer } from "./views/announcer.js";
import { MergedView, type ViewSpec } from "./views/merged-view.js";
import { AGENTS, HOSTS, SESSIONS } from "./views/specs.js";

export type Abortable = Pick<StreamOptions, "signal">;

/**
 * Many hosts as one. Each has its own `HostConnection`, so none can delay another. A host that goes down keeps its rows,
 * marked `stale`, while it is retried. A method that returns a `Result` gives `NotFound` for an unknown id.
 *
 * @example
 * await using hosts = new MultiHostClient();
 * await hosts.addHost({ id: "laptop", transport: webSocket(url, { token }), keepOnFailure: true });
 * hosts.sessions.subscribe(() => {
 *   for (const { hostLabel, summary } of hosts.sessions.getSnapshot()) console.log(hostLabel, summary.title);
 * });
 */
export class MultiHostClient implements AsyncDisposable {
  /** Every host, in the order in which they were added. */
  readonly hosts: Store<readonly HostEntry[]>;
  /** Every host's sessions: newest first, then by host id, then by URI. Its first use makes the hosts list them. */
  readonly sessions: Store<readonly HostedSession[]>;
  /** Every host's agents, in the order of `hosts`. */
  readonly agents: Store<readonly HostedAgent[]>;
  readonly #registry: Registry;
  readonly #streams: Streams;
  readonly #announcers: Announcer[] = [];

  constructor(options: MultiHostOptions = {}) {
    this.#registry = new Registry(options);
    this.#streams = new Streams(this.#registry, options);
    this.hosts = this.#view(HOSTS, options);
    this.sessions = this.#view(SESSIONS, options);
    this.agents = this.#view(AGENTS, options);
  }

  /** A client with one connected host. If that fails, nothing is left to close. */
  static async single(
    config: Omit<HostConfig, "keepOnFailure">,
    { signal, ...options }: MultiHostOptions & Abortable = {},
  ): Promise<Result<{ hosts: MultiHostClient; host: HostConnection }>> {
    const hosts = new MultiHostClient(options);
    const added = await hosts.addHost(config, { signal });
    if (added.ok) return ok({ hosts, host: added.value });
    await hosts.close();
    return added;
  }

  /** Vue leaves an object that has a tag of its own alone. Its proxy would hide the private fields. */
  get [Symbol.toStringTag](): string {
    return "MultiHostClient";
  }

  /**
   * Gives the outcome of the first attempt. A host that fails it is not kept, unless `keepOnFailure` is set. An id that
   * is taken gives `Conflict`. If the store of client ids fails, so does this, and nothing connects.
   */
  addHost(config: HostConfig, options?: Abortable): Promise<Result<HostConnection>> {
    return this.#registry.add(config, options?.signal);
  }

  /** Takes the host out of every view at once, and closes its connection. Its stored client id stays. */
  removeHost(id: string): Promise<Result<void>> {
    return this.#registry.remove(id);
  }

  /** The host's connection, which lasts across reconnects. */
  host(id: string): HostConnection | undefined {
    return this.#registry.members.get(id)?.connection;
  }

  /** The facts about one host, as they are now. */
  snapshotOf(id: string): HostSnapshot | undefined {
    const member = this.#registry.members.get(id);
    member?.refresh();
    return member?.snapshot();
  }

  /** A handle that works only on the host's current connection. */
  clientFor(id: string): Result<HostClientHandle> {
    const found = this.#registry.find(id);
    return found.ok ? handleOnCurrent(id, found.value.connection) : found;
  }

  /** Subscribes to a channel of one host, until the lease is released. */
  channel<K extends ChannelKind>(id: string, kind: K, uri: string, options?: ChannelOptions): Result<Channel<K>> {
    const found = this.#registry.find(id);
    return found.ok ? ok(found.value.connection.channel(kind, uri, options)) : found;
  }

  /** Dispatches on a channel of one host, holding it for as long as that takes. */
  async dispatch<K extends ChannelKind>(
    id: string,
    kind: K,
    uri: string,
    action: Parameters<Channel<K>["dispatch"]>[0],
    options?: CallOptions,
  ): Promise<Result<void>> {
    const found = this.#registry.find(id);
    return found.ok ? dispatchOnce(found.value.connection, { kind, uri }, action, options) : found;
  }

  /** Starts an attempt now, in place of any wait, attempt or connection. It also revives a `failed` host. */
  async reconnect(id: string, options?: Abortable): Promise<Result<InitializeResult>> {
    const found = this.#registry.find(id);
    return found.ok ? found.value.connection.reconnect(options) : found;
  }

  /** Reconnects every host that is `reconnecting` or `failed`, all at once. Gives the failures, by host id. */
  async reconnectAllUnavailable(options?: Abortable): Promise<ReadonlyMap<string, Problem>> {
    const failures = new Map<string, Problem>();
    const attempts = [...this.#registry.members.values()].map(async ({ id, connection }) => {
      const { status } = connection.state.getSnapshot();
      if (status !== "reconnecting" && status !== "failed") return;
      const outcome = await connection.reconnect(options);
      if (!outcome.ok) failures.set(id, outcome.problem);
    });
    await Promise.all(attempts);
    return failures;
  }

  /** Each later event of every held channel, and each notification, of present and future hosts. */
  events(options?: StreamOptions): EventStream<HostedEvent> {
    return this.#streams.events(options);
  }

  /** `events` for one host, or for one `uri` on it. It finishes when the host is removed. */
  eventsForHost(id: string, options?: StreamOptions & { uri?: string }): EventStream<ChannelEvent> {
    return this.#streams.eventsForHost(id, options);
  }

  /** Each host that is added or removed from now on, and each change of a host's state. */
  hostChanges(options?: StreamOptions): EventStream<HostChange> {
    return this.#streams.changes(options);
  }

  /** `snapshotOf` now, and again when the host's state or root state changes. A slow reader gets only the latest. */
  snapshotsForHost(id: string, options?: Abortable): EventStream<HostSnapshot> {
    return this.#streams.snapshots(id, options?.signal);
  }

  /** One host's sessions now, and again when they change. A slow reader gets only the latest. */
  sessionsForHost(id: string, options?: Abortable): EventStream<Synced<readonly SessionSummary[]>> {
    return this.#streams.sessions(id, options?.signal);
  }

  /** Removes every host and finishes every stream. Closing twice is harmless. */
  close(): Promise<void> {
    const closing = this.#registry.close();
    this.#streams.end();
    for (const announcer of this.#announcers) announcer.flush();
    return closing;
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  #view<Source, Item>(spec: ViewSpec<Source, Item>, { clock = systemClock }: MultiHostOptions): Store<readonly Item[]> {
    const registry = this.#registry;
    const onListenerError = (cause: unknown) => registry.report(thrownBy("A listener", cause), cause);
    const view = new MergedView(spec, registry.members, { clock, onListenerError });
    this.#announcers.push(view.announcer);
    registry.observers.add(view);
    return view.store;
  }
}
