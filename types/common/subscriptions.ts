import type { AnnotationsState } from "../annotations/state.js";
import type { AutomationState } from "../automation/state.js";
import type { AutomationRunState } from "../automation-run/state.js";
import type { CanvasState } from "../canvas/state.js";
import type { ChangesetState } from "../changeset/state.js";
import type { ChatState } from "../chat/state.js";
import type { ResourceWatchState } from "../resource-watch/state.js";
import type { RootState } from "../root/state.js";
import type { SessionState } from "../session/state.js";
import type { TerminalState } from "../terminal/state.js";
import type { URI } from "./basics.js";
import type { BaseParams } from "./params.js";
import type { FlowControlGrant, FlowControlRequest } from "./windows.js";

export interface Snapshot {
  resource: URI;
  /** Carries no tag: its type follows from the kind of channel that was subscribed to. */
  state:
    | RootState
    | SessionState
    | ChatState
    | TerminalState
    | ChangesetState
    | AnnotationsState
    | ResourceWatchState
    | AutomationState
    | AutomationRunState
    | CanvasState
    | EmptyState;
  /** The state includes every action up to and including this `serverSeq`. */
  fromSeq: number;
}

/**
 * What a host may send for a channel that has no state, in place of no snapshot.
 * @since 1.1.0
 */
export type EmptyState = Record<string, never>;

export interface SubscribeParams extends BaseParams {
  delivery?: SubscriptionDeliveryOptions;
  view?: SubscribeView;
  /**
   * Asks for windowed delivery.
   * @experimental
   * @since 1.1.0
   */
  flowControl?: FlowControlRequest;
}

export interface SubscribeView {
  /** How many finished turns to include. The host may send more. */
  turns?: number;
}

export interface SubscriptionDeliveryOptions {
  /** How long the host may hold actions back in order to merge them. */
  maxLatencyMs?: number;
}

export interface SubscribeResult {
  /** Absent for a channel that has no state. */
  snapshot?: Snapshot;
  /**
   * Present if the host agreed to windowed delivery. The snapshot then follows in `channel/snapshot`.
   * @experimental
   * @since 1.1.0
   */
  flowControl?: FlowControlGrant;
}

export interface UnsubscribeParams {
  channel: URI;
}
