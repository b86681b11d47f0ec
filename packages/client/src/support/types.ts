import type {
  ActionEnvelope,
  ClientNotificationMap,
  CommandMap,
  FixedChannelMethod,
  HostCommandMap,
  Problem,
  Snapshot,
  StateAction,
} from "@ahp/abstractions";
import type { HostContext } from "./context.js";

/** State, and whether it can be trusted. */
export type Synced<T> =
  | { readonly status: "loading"; readonly state?: undefined }
  | { readonly status: "live"; readonly state: T }
  | {
      readonly status: "stale";
      readonly state: T;
      readonly problem: Problem;
      /** Set once the host has kept failing to give a snapshot. The client tries on, but a wait should give up. */
      readonly stalled?: true;
    }
  | { readonly status: "ended"; readonly state?: T; readonly problem: Problem };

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
  /** The clock, the limits and shared state, for features. `contextOf` gives defaults where this is absent. */
  readonly context?: HostContext;
  onRequest<M extends keyof HostCommandMap>(method: M, handler: RequestHandler<M>): () => void;
  /** For whatever has no handler of its own. Without one, the answer is -32601. */
  onOtherRequest(handler: OtherRequestHandler): () => void;
}
