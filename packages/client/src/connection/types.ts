import type {
  ChannelActionMap,
  ChannelKind,
  ChannelStateMap,
  ClientActionMap,
  ClientCapabilities,
  ClientNotificationMap,
  Implementation,
  InitializeResult,
  Problem,
  ProtectedResourceMetadata,
  Result,
  SessionSummary,
  Store,
  SubscribeParams,
  TransportFactory,
} from "@ahp/abstractions";
import type { RUNTIME, Runtime } from "../support/runtime.js";
import type {
  ChannelEvent,
  ClientOptions,
  EventStream,
  Method,
  NotificationMethod,
  ParamsOf,
  RequestServer,
  ResultOf,
  StreamOptions,
  WaitOptions,
} from "../support/types.js";

/** State, and whether it can be trusted. */
export type Synced<T> =
  | { readonly status: "loading"; readonly state?: undefined }
  | { readonly status: "live"; readonly state: T }
  | { readonly status: "stale"; readonly state: T; readonly problem: Problem }
  | { readonly status: "ended"; readonly state?: T; readonly problem: Problem };

export type HostState =
  | { readonly status: "connecting" | "closed" }
  | {
      readonly status: "connected";
      /** Counts this host's connections, from 1. */
      readonly generation: number;
      /** The host's answer to the latest `initialize`. */
      readonly handshake: InitializeResult;
    }
  | { readonly status: "reconnecting"; readonly attempt: number; readonly problem: Problem }
  | { readonly status: "failed"; readonly problem: Problem };

export interface ReconnectOptions {
  /** Default 250 ms, doubling with each attempt. */
  initialMs?: number;
  /** Default 30 s. */
  maxMs?: number;
  /** The share of a delay, from 0 to 1, that chance may take off. Default 0.25. */
  jitter?: number;
  /** Retries in a row before the status is `failed`. Default `Infinity`. */
  maxAttempts?: number;
}

export interface KeepAliveOptions {
  /** Default 15 s. */
  intervalMs?: number;
  /** Default 15 s. */
  timeoutMs?: number;
}

export type Credential = string | { token: string; scopes?: string[]; expiresIn?: number };

/** Gives the bearer token for a resource, or nothing if there is none. */
export type AuthCallback = (
  resource: ProtectedResourceMetadata,
  context: {
    /** `advertised` when an agent lists the resource; otherwise the host has asked for a token. */
    readonly reason: "advertised" | "required" | "expired" | (string & {});
    /** Aborted when the connection ends. */
    readonly signal: AbortSignal;
  },
) => Credential | undefined | Promise<Credential | undefined>;

export interface ConnectOptions extends ClientOptions {
  transport: TransportFactory;
  auth?: AuthCallback;
  /** Default: a random one. Two live clients must not share an id. */
  clientId?: string;
  clientInfo?: Implementation;
  capabilities?: ClientCapabilities;
  locale?: string;
  /** Favourite first. Default: `PROTOCOL_VERSIONS`. */
  protocolVersions?: readonly string[];
  /** The source of jitter. Default `Math.random`. */
  random?: () => number;
  reconnect?: ReconnectOptions | false;
  keepAlive?: KeepAliveOptions | false;
  /** For the transport to open. Default 10 s. */
  openTimeoutMs?: number;
  /** How many characters of output a terminal's state keeps. Default 1,000,000. */
  terminalScrollback?: number;
}

export interface CallOptions extends WaitOptions {
  /** Send only on the connection with this generation. Once that has ended, the call gives `Conflict`. */
  generation?: number;
}

/** The first holder's options stand for as long as the channel is held. */
export type ChannelOptions = Pick<SubscribeParams, "view" | "delivery">;

/**
 * Chooses an action when its frame is about to be sent, which may be after an outage. `state` has this client's
 * earlier dispatches on top of `confirmed`. Choosing nothing withdraws the dispatch, which then gives `Conflict`.
 * It is also called to work out the optimistic state, so it must be pure.
 */
export type ActionChooser<K extends ChannelKind> = (
  state: ChannelStateMap[K],
  confirmed: ChannelStateMap[K],
) => ClientActionMap[K] | undefined;

export type EventOf<K extends ChannelKind> = ChannelEvent<ChannelStateMap[K], ChannelActionMap[K]>;

/** A lease on one channel. Its snapshot is the host's state with this client's pending actions on top. */
export interface Channel<K extends ChannelKind = ChannelKind> extends Store<Synced<ChannelStateMap[K]>>, Disposable {
  readonly kind: K;
  readonly uri: string;
  /** The host's state alone. */
  readonly confirmed: Store<Synced<ChannelStateMap[K]>>;
  /** The state, once it is `live`. */
  ready(options?: WaitOptions): Promise<Result<ChannelStateMap[K]>>;
  /** Shows at once, is sent at most once, and settles by the host's echo. */
  dispatch(action: ClientActionMap[K] | ActionChooser<K>, options?: CallOptions): Promise<Result<void>>;
  /** Takes a new snapshot. */
  refresh(options?: WaitOptions): Promise<Result<ChannelStateMap[K]>>;
  /** Called for each later event, as soon as state reflects it. Returns a function that unsubscribes. */
  onEvent(listener: (event: EventOf<K>) => void): () => void;
  /**
   * A snapshot, then all that follows it, across reconnects. It finishes when the channel is released, closed or
   * disposed of, and throws if the channel cannot be loaded.
   */
  events(options?: StreamOptions): EventStream<EventOf<K>>;
  /** Dispatches under way still settle. Releasing twice is harmless. */
  release(): void;
}

/** One host, across any number of transports. Nothing here rejects for what a host or a network can cause. */
export interface HostConnection extends RequestServer, AsyncDisposable {
  readonly clientId: string;
  readonly state: Store<HostState>;
  /** The root channel, which is always held: agents, terminals and the host's settings. */
  readonly root: Store<Synced<ChannelStateMap["root"]>>;
  /** Every session, latest change first. Nothing is listed until this is first read or subscribed to. */
  readonly sessions: Store<Synced<readonly SessionSummary[]>>;
  /** The URIs of the channels now held. */
  readonly subscriptions: readonly string[];
  /** Where a replay would resume. Absent before the first handshake, and once the host has refused to resume. */
  readonly serverSeq: number | undefined;
  /** @internal */
  readonly [RUNTIME]: Runtime;
  /** At once if connected or failed, else the outcome of the current or next attempt. */
  ready(options?: Pick<WaitOptions, "signal">): Promise<Result<InitializeResult>>;
  /** Starts an attempt now, in place of any wait, attempt or connection, and gives its outcome. */
  reconnect(options?: Pick<WaitOptions, "signal">): Promise<Result<InitializeResult>>;
  channel<K extends ChannelKind>(kind: K, uri: string, options?: ChannelOptions): Channel<K>;
  request<M extends Method>(method: M, params: ParamsOf<M>, options?: CallOptions): Promise<Result<ResultOf<M>>>;
  /** `request` for a method that is known only at run time, or that `CommandMap` lacks, such as MCP's. */
  requestUntyped(method: string, params?: object, options?: CallOptions): Promise<Result<unknown>>;
  /** Sends an extension's notification. Succeeds when it is handed to the transport. */
  notify<M extends Exclude<NotificationMethod, "unsubscribe" | "dispatchAction">>(
    method: M,
    params: ClientNotificationMap[M],
    options?: CallOptions,
  ): Promise<Result<void>>;
  /** Whether the host has accepted a token for this resource from this client, on the latest connection. */
  isAuthenticated(resource: string): boolean;
  /** Called for each event of every held channel, and each notification. Returns a function that unsubscribes. */
  onEvent(listener: (event: ChannelEvent) => void): () => void;
  /** `onEvent` as an iterator, which finishes at `close()`. */
  events(options?: StreamOptions): EventStream<ChannelEvent>;
  /** Settles every call and ends every channel. Idempotent, and bounded by `closeTimeoutMs`. */
  close(): Promise<void>;
}
