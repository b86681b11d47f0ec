import type {
  ActionEnvelope,
  ChannelActionMap,
  ChannelKind,
  ChannelStateMap,
  ClientActionMap,
  Result,
  Store,
  SubscribeParams,
} from "@ahp/abstractions";
import type { HostContext } from "../support/context.js";
import type { StreamOptions, WaitOptions } from "../support/options.js";
import type { ChannelEvent, EventStream, Synced } from "../support/types.js";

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
  /** The connection's. */
  readonly context?: HostContext;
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
  /** Called for each later action that is applied to the state, and so not for one that the host rejected. */
  onAction(listener: (action: ChannelActionMap[K], envelope: ActionEnvelope) => void): () => void;
  /**
   * A snapshot, then all that follows it, across reconnects. It finishes when the channel is released, closed or
   * disposed of, and throws if the channel cannot be loaded.
   */
  events(options?: StreamOptions): EventStream<EventOf<K>>;
  /** Dispatches under way still settle. Releasing twice is harmless. */
  release(): void;
}
