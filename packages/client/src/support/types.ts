import type {
  ActionEnvelope,
  ClientNotificationMap,
  Clock,
  CommandMap,
  FixedChannelMethod,
  HostCommandMap,
  Problem,
  Serializer,
  Snapshot,
  StateAction,
} from "@ahp/abstractions";
import type { MeterProvider, TracerProvider } from "@opentelemetry/api";

export interface TelemetryOptions {
  /** Default: the global provider, whenever it is registered. */
  tracerProvider?: TracerProvider;
  /** Default: the global provider, whenever it is registered. */
  meterProvider?: MeterProvider;
}

/** A timeout of `0` or `Infinity` never fires. */
export interface ClientOptions extends TelemetryOptions {
  serializer?: Serializer;
  clock?: Clock;
  /** Told of each fault that fails no call, such as a malformed frame or a listener that threw. */
  onProblem?: (problem: Problem, cause?: unknown) => void;
  /** For a reply, and for a dispatch's echo. Default 30 s. */
  requestTimeoutMs?: number;
  /** For the transport to close. Default 2 s. */
  closeTimeoutMs?: number;
  /** In either direction. Default 100 MiB. */
  maxFrameBytes?: number;
  /** Default 10,000. */
  maxUnsentFrames?: number;
  /** Default 128 MiB. */
  maxUnsentBytes?: number;
  /** How many events an iterator may fall behind. Default 65,536. */
  eventCapacity?: number;
}

export interface WaitOptions {
  signal?: AbortSignal;
  /** Default: the client's `requestTimeoutMs`. */
  timeoutMs?: number;
}

export interface StreamOptions {
  /** Aborting makes the iterator throw `Cancelled`. */
  signal?: AbortSignal;
  /** Default: the client's `eventCapacity`. */
  capacity?: number;
}

/** Collects from the moment it is made. Leaving a `for await` loop, or disposing, stops it. */
export interface EventStream<T> extends AsyncIterableIterator<T>, Disposable {}

export type ChannelEvent<State = Snapshot["state"], Action = StateAction> =
  | { readonly type: "snapshot"; readonly channel: string; readonly state: State; readonly fromSeq: number }
  | {
      readonly type: "action";
      readonly channel: string;
      /** One with a `rejectionReason` was refused, and must not be reduced. */
      readonly envelope: Omit<ActionEnvelope, "action"> & { action: Action };
      /** Set when the host sent it in answer to `reconnect`. */
      readonly replayed?: true;
    }
  | { readonly type: "notification"; readonly channel: string; readonly method: string; readonly params: unknown };

export type Method = keyof CommandMap;

/** A command's params, where a channel that the protocol fixes may be left out. */
export type ParamsOf<M extends Method> = M extends FixedChannelMethod
  ? Omit<CommandMap[M]["params"], "channel"> & Partial<Pick<CommandMap[M]["params"], "channel">>
  : CommandMap[M]["params"];

export type ResultOf<M extends Method> = CommandMap[M]["result"];

export type NotificationMethod = keyof ClientNotificationMap;

export interface HandlerContext {
  /** Aborted when the connection that brought the request ends. */
  readonly signal: AbortSignal;
}

/** To answer with an error, throw an `AhpError`: its `rpc` code is sent, or else the code that matches its problem. */
export type RequestHandler<M extends keyof HostCommandMap> = (
  params: HostCommandMap[M]["params"],
  context: HandlerContext,
) => HostCommandMap[M]["result"] | Promise<HostCommandMap[M]["result"]>;

export type OtherRequestHandler = (method: string, params: unknown, context: HandlerContext) => unknown;

/** Answers the host's requests. Each method replaces the earlier handler, and returns a function that removes it. */
export interface RequestServer {
  onRequest<M extends keyof HostCommandMap>(method: M, handler: RequestHandler<M>): () => void;
  /** For whatever has no handler of its own. Without one, the answer is -32601. */
  onOtherRequest(handler: OtherRequestHandler): () => void;
}
