import type { URI } from "./basics.js";
import type { Snapshot } from "./subscriptions.js";

/**
 * What one side can receive on a channel. A message counts as twice the UTF-16 length of its JSON text.
 * @since 1.1.0
 * @experimental
 */
export interface FlowControlLimits {
  /** The sender pauses when this much is unacknowledged. */
  windowBytes: number;
  /**
   * VS Code calls this `maximumFrameBytes`.
   * @formerly maximumFrameBytes
   * @minimum 1024
   */
  maxFrameBytes: number;
}

/**
 * @since 1.1.0
 * @experimental
 */
export interface FlowControlRequest {
  receive: FlowControlLimits;
}

/**
 * @since 1.1.0
 * @experimental
 */
export interface FlowControlGrant {
  clientReceive: FlowControlLimits;
  hostReceive: FlowControlLimits;
}

/**
 * The first message of a windowed subscription.
 * @since 1.1.0
 * @experimental
 */
export interface ChannelSnapshotParams {
  channel: URI;
  snapshot: Snapshot;
}

/**
 * @since 1.1.0
 * @experimental
 */
export interface ChannelFrameParams {
  channel: URI;
  /** The next piece of one message's JSON text. */
  data: string;
  /** This piece completes the message. */
  final?: boolean;
}

/**
 * @since 1.1.0
 * @experimental
 */
export interface ChannelCreditParams {
  channel: URI;
  /** The total so far, which starts again from zero after a reconnect. */
  consumedBytes: number;
}

/**
 * @since 1.1.0
 * @experimental
 */
export interface ReconnectWindows {
  items: ReconnectWindow[];
}

/**
 * @since 1.1.0
 * @experimental
 */
export interface ReconnectWindow {
  channel: URI;
  flowControl: FlowControlRequest;
  lastAppliedServerSeq?: number;
}
