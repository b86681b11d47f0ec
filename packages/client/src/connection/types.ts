import type {
  AuthenticateParams,
  ChannelKind,
  ChannelStateMap,
  ClientCapabilities,
  ClientNotificationMap,
  HostNotificationMap,
  Implementation,
  InitializeResult,
  Problem,
  ProtectedResourceMetadata,
  Result,
  SessionSummary,
  Store,
  TransportFactory,
} from "@ahp/abstractions";
import type { CallOptions, Channel, ChannelOptions } from "../channels/types.js";
import type { ReconnectOptions } from "../support/backoff.js";
import type { ClientOptions, StreamOptions, WaitOptions } from "../support/options.js";
import type {
  ChannelEvent,
  EventStream,
  Method,
  NotificationMethod,
  ParamsOf,
  RequestServer,
  ResultOf,
  Synced,
} from "../support/types.js";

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

export interface KeepAliveOptions {
  /** Default 15 s. */
  intervalMs?: number;
  /** Default 15 s. */
  timeoutMs?: number;
}

/** A bearer token, alone or with what goes with it. `expiresIn` counts seconds from now. */
export type Credential = string | Pick<AuthenticateParams, "token" | "scopes" | "expiresIn" | "target" | "accountId">;

/** Gives the bearer token for a resource, or nothing if there is none. */
export type AuthCallback = (
  resource: ProtectedResourceMetadata,
  context: {
    /** `advertised` when an agent lists the resource; otherwise the host has asked for a token, or the last one has run out. */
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

/** One host, across any number of transports. Nothing here rejects for what a host or a network can cause. */
export interface HostConnection extends RequestServer, AsyncDisposable {
  /** The id that the host knows this client by. On VS Code it gains a suffix after a handshake that got no answer. */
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
  /** At once if connected or failed, else the outcome of the current or next attempt. */
  ready(options?: Pick<WaitOptions, "signal">): Promise<Result<InitializeResult>>;
  /** Starts an attempt now, in place of any wait, attempt or connection, and gives its outcome. */
  reconnect(options?: Pick<WaitOptions, "signal">): Promise<Result<InitializeResult>>;
  /**
   * A lease on a channel, which stays subscribed across reconnects until it is released. It returns at once. If the host
   * refuses the channel, its snapshot is `ended` with the problem.
   *
   * @example
   * using terminal = host.channel("terminal", uri);
   * terminal.subscribe(() => console.log(terminal.getSnapshot()));
   */
  channel<K extends ChannelKind>(kind: K, uri: string, options?: ChannelOptions): Channel<K>;
  /**
   * Sends a request once there is a connection, and never rejects. If the connection drops before the reply, the problem
   * has `sent: true`, and the request is not sent again.
   *
   * @example
   * const { entries } = unwrap(await host.request("resourceList", { uri: "file:///project" }));
   */
  request<M extends Method>(method: M, params: ParamsOf<M>, options?: CallOptions): Promise<Result<ResultOf<M>>>;
  /** `request` for a method that is known only at run time, or that `CommandMap` lacks, such as MCP's. */
  requestUntyped(method: string, params?: object, options?: CallOptions): Promise<Result<unknown>>;
  /** Sends an extension's notification. Succeeds when it is handed to the transport. */
  notify<M extends Exclude<NotificationMethod, "unsubscribe" | "dispatchAction">>(
    method: M,
    params: ClientNotificationMap[M],
    options?: CallOptions,
  ): Promise<Result<void>>;
  /** Whether the host has accepted a token for this resource from this client, on the latest connection, that has not expired. */
  isAuthenticated(resource: string): boolean;
  /** Called for each event of every held channel, and each notification. Returns a function that unsubscribes. */
  onEvent(listener: (event: ChannelEvent) => void): () => void;
  /** Called for each later notification with this method. Returns a function that unsubscribes. */
  onNotification<M extends Exclude<keyof HostNotificationMap, "action">>(
    method: M,
    listener: (params: HostNotificationMap[M]) => void,
  ): () => void;
  /** `onEvent` as an iterator, which finishes at `close()`. */
  events(options?: StreamOptions): EventStream<ChannelEvent>;
  /** Settles every call and ends every channel. Idempotent, and bounded by `closeTimeoutMs`. */
  close(): Promise<void>;
}
