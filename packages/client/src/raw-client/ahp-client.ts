import {
  type ActionEnvelope,
  AhpError,
  type ChannelKind,
  type ClientAction,
  type ClientNotificationMap,
  type InitializeParams,
  type InitializeResult,
  type ITransport,
  PROTOCOL_VERSIONS,
  type Problem,
  type ReconnectParams,
  type ReconnectResult,
  type Result,
  type Snapshot,
  type SubscribeParams,
  type SubscribeResult,
} from "@ahp/abstractions";
import { Handlers } from "../rpc/handlers.js";
import { Rpc } from "../rpc/rpc.js";
import { createRuntime, type Runtime } from "../rpc/runtime.js";
import type { HostContext } from "../support/context.js";
import { Emitter } from "../support/emitter.js";
import { EventQueue } from "../support/event-queue.js";
import type { ClientOptions, StreamOptions, WaitOptions } from "../support/options.js";
import { channelGone, clientClosed } from "../support/problems.js";
import type {
  ChannelEvent,
  EventStream,
  Method,
  NotificationMethod,
  ParamsOf,
  RequestServer,
  ResultOf,
} from "../support/types.js";
import { type Reader, Subscriptions, snapshotEvent } from "./subscriptions.js";

export interface SubscribeOptions extends WaitOptions, Pick<SubscribeParams, "view" | "delivery"> {
  /** Lets a validating serializer check the snapshot against this kind alone. */
  kind?: ChannelKind;
}

/**
 * The protocol over one transport, with no state and no recovery; most apps want `connect`. A call that fails throws
 * `AhpError`. When the transport ends, every open call rejects, and `closed` resolves with the reason.
 *
 * @example
 * await using client = AhpClient.connect(await WebSocketTransport.connect(url, { token }));
 * await client.initialize({ clientId: "example", initialSubscriptions: [ROOT_URI] });
 * for await (const event of client.attachSubscription(ROOT_URI)) console.log(event);
 */
export class AhpClient implements RequestServer, AsyncDisposable {
  readonly #runtime: Runtime;
  readonly #rpc: Rpc;
  readonly #subscriptions: Subscriptions;
  readonly #streams = new Set<EventQueue<ChannelEvent>>();
  readonly #events: Emitter<ChannelEvent>;
  readonly #kinds = new Map<string, ChannelKind | undefined>();
  #clientSeq = 0;
  #closedByApp = false;
  /** Resolves with the reason when the connection ends, whoever ends it. */
  readonly closed: Promise<Problem>;
  /** The clock, the limits and shared state, for features. */
  readonly context: HostContext;
  readonly onRequest: RequestServer["onRequest"];
  readonly onOtherRequest: RequestServer["onOtherRequest"];
  /** Called for each event of every channel. Returns a function that unsubscribes. */
  readonly onEvent: (listener: (event: ChannelEvent) => void) => () => void;

  /** Takes ownership of an open transport. */
  static connect(transport: ITransport, options: ClientOptions = {}): AhpClient {
    return new AhpClient(transport, createRuntime(options, transport.limits));
  }

  private constructor(transport: ITransport, runtime: Runtime) {
    const handlers = new Handlers(runtime.report);
    let resolveClosed: (reason: Problem) => void;
    this.closed = new Promise((resolve) => {
      resolveClosed = resolve;
    });
    this.#runtime = runtime;
    this.context = runtime.context;
    this.#subscriptions = new Subscriptions(runtime);
    this.#events = new Emitter(runtime.report);
    this.onEvent = this.#events.on;
    this.onRequest = handlers.onRequest;
    this.onOtherRequest = handlers.onOtherRequest;
    this.#rpc = new Rpc(transport, runtime, handlers, {
      action: (envelope) => this.#deliver({ type: "action", channel: envelope.channel, envelope }),
      notification: (event) => this.#deliver(event),
      kindOf: (channel) => this.#kinds.get(channel),
      closed: (reason) => {
        const problem = this.#closedByApp ? undefined : reason;
        this.#subscriptions.endAll(problem);
        for (const stream of this.#streams) stream.end(problem);
        resolveClosed(reason);
      },
    });
    // Started a moment later, so that handlers and listeners set right after `connect` miss nothing.
    queueMicrotask(() => this.#rpc.start());
  }

  /** Vue leaves an object that has a tag of its own alone. Its proxy would hide the private fields. */
  get [Symbol.toStringTag](): string {
    return "AhpClient";
  }

  get isOpen(): boolean {
    return !this.#rpc.reason;
  }

  request<M extends Method>(method: M, params: ParamsOf<M>, options?: WaitOptions): Promise<ResultOf<M>> {
    return this.requestUntyped(method, params, options) as Promise<ResultOf<M>>;
  }

  /** `request` for a method that is known only at run time, or that `CommandMap` lacks, such as MCP's. */
  requestUntyped(method: string, params?: object, options: WaitOptions = {}): Promise<unknown> {
    const channels = subscribedBy(method, params);
    const readers = channels && new Map(channels.map((channel) => [channel, this.#subscriptions.reserve(channel)]));
    return this.#call(method, params, options, readers);
  }

  /** Throws if the notification cannot be handed to the transport. */
  notify<M extends NotificationMethod>(method: M, params: ClientNotificationMap[M]): void {
    const refusal = this.#rpc.notify(method, params);
    if (refusal) throw new AhpError(refusal);
  }

  /** Offers `PROTOCOL_VERSIONS` unless told otherwise. */
  initialize(
    params: Omit<ParamsOf<"initialize">, "protocolVersions"> & { protocolVersions?: readonly string[] },
    options?: WaitOptions,
  ): Promise<InitializeResult> {
    const protocolVersions = [...(params.protocolVersions ?? PROTOCOL_VERSIONS)];
    return this.request("initialize", { ...params, protocolVersions }, options);
  }

  /** The replay, or the snapshots, also arrive as events, and are kept for each channel's first reader. */
  reconnect(params: ParamsOf<"reconnect">, options?: WaitOptions): Promise<ReconnectResult> {
    return this.request("reconnect", params, options);
  }

  async ping(options?: WaitOptions): Promise<void> {
    await this.request("ping", {}, options);
  }

  /** What follows the snapshot is kept for the first reader to attach. */
  subscribe(channel: string, { view, delivery, kind, ...options }: SubscribeOptions = {}): Promise<SubscribeResult> {
    if (kind) this.#kinds.set(channel, kind);
    return this.request("subscribe", { channel, view, delivery }, options);
  }

  /**
   * A channel's snapshot, then every event after it. The first reader gets what was kept since the channel was
   * subscribed; any other subscribes again for a snapshot of its own.
   */
  attachSubscription(channel: string, options?: StreamOptions): EventStream<ChannelEvent> {
    const kept = this.#subscriptions.claim(channel);
    if (kept) return kept.queue.configure(options);
    const reader = this.#subscriptions.add(channel, options);
    this.#subscribeFor(channel, reader);
    return reader.queue;
  }

  /** Also finishes the channel's iterators. */
  unsubscribe(channel: string): void {
    this.#subscriptions.end(channel);
    this.#kinds.delete(channel);
    if (this.isOpen) this.notify("unsubscribe", { channel });
  }

  /** Returns the `clientSeq` that the echo will carry. Giving one moves the counter past it. */
  dispatch(channel: string, action: ClientAction, { clientSeq = this.#clientSeq + 1 } = {}): number {
    this.#clientSeq = Math.max(this.#clientSeq, clientSeq);
    this.notify("dispatchAction", { channel, clientSeq, action });
    return clientSeq;
  }

  /** Each later event of every channel. It finishes at `close()`, and throws if the connection is lost. */
  events(options?: StreamOptions): EventStream<ChannelEvent> {
    const stream = new EventQueue<ChannelEvent>(this.#runtime.context, "event", options);
    if (!this.isOpen) stream.end(this.#closedByApp ? undefined : this.#rpc.reason);
    this.#streams.add(stream);
    return stream.onEnd(() => this.#streams.delete(stream));
  }

  /** Fails the calls under way. Idempotent, and bounded by `closeTimeoutMs`. */
  close(): Promise<void> {
    this.#closedByApp ||= this.isOpen;
    return this.#rpc.close(clientClosed());
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  #call(
    method: string,
    params: object | undefined,
    options: WaitOptions,
    readers?: Map<string, Reader>,
  ): Promise<unknown> {
    return new Promise((resolve, reject) =>
      this.#rpc.call(method, params, options, (result) => {
        if (readers) this.#open(method, readers, result);
        if (result.ok) resolve(result.value);
        else reject(new AhpError(result.problem));
      }),
    );
  }

  #subscribeFor(channel: string, reader: Reader): void {
    // A failure reaches the reader through its iterator.
    this.#call("subscribe", { channel }, {}, new Map([[channel, reader]])).catch(() => {});
  }

  #open(method: string, readers: Map<string, Reader>, result: Result<unknown>): void {
    if (!result.ok) {
      for (const { queue } of readers.values()) queue.end(result.problem);
      return;
    }
    const { actions, missing, snapshots = [] } = openingIn(method, result.value);
    const events =
      actions?.map(
        (envelope): ChannelEvent => ({ type: "action", channel: envelope.channel, envelope, replayed: true }),
      ) ?? snapshots.map(snapshotEvent);
    for (const [channel, reader] of readers) {
      const first = events.filter((event) => event.channel === channel);
      if (missing?.includes(channel)) {
        reader.queue.end(channelGone(channel));
        continue;
      }
      if (!reader.queue.ended) this.#subscriptions.activate(channel);
      if (first.length || actions || method === "subscribe") reader.open(first);
      // A handshake may leave a snapshot out. Only `subscribe` can tell whether there is one.
      else if (this.#subscriptions.claim(channel) === reader) reader.queue.end();
      else if (!reader.queue.ended) this.#subscribeFor(channel, reader);
    }
    for (const event of events) this.#broadcast(event);
  }

  #deliver(event: ChannelEvent): void {
    this.#subscriptions.push(event);
    this.#broadcast(event);
  }

  #broadcast(event: ChannelEvent): void {
    for (const stream of this.#streams) stream.push(event, "replayed" in event);
    this.#events.emit(event);
  }
}

interface Opening {
  actions?: ActionEnvelope[];
  missing?: string[];
  snapshots?: Snapshot[];
}

/** Only the fields that this method defines: any other of the same name is unchecked, and may hold anything. */
function openingIn(method: string, result: unknown): Opening {
  const { type, actions, missing, snapshot, snapshots } = (result ?? {}) as Opening &
    SubscribeResult & { type?: string };
  if (method === "subscribe") return { snapshots: snapshot ? [snapshot] : [] };
  return method === "reconnect" && type === "replay" ? { actions, missing } : { snapshots };
}

/** The channels that a request subscribes to, if it is of that kind. */
function subscribedBy(method: string, params: unknown): readonly string[] | undefined {
  if (method === "subscribe") return params ? [(params as SubscribeParams).channel] : [];
  if (method === "initialize") return (params as InitializeParams | undefined)?.initialSubscriptions;
  return method === "reconnect" ? (params as ReconnectParams | undefined)?.subscriptions : undefined;
}
