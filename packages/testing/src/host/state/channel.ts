import type { ChannelKind, ChannelStateMap, StateAction } from "@ahp/abstractions";
import type { Environment } from "../environment.js";

export type ChannelState = ChannelStateMap[ChannelKind];

export interface Channel {
  readonly uri: string;
  readonly kind: ChannelKind;
  state: ChannelState;
  /** Whether a client has asked for it since the host started. */
  loaded: boolean;
  /** Set if an earlier channel had this URI. No replay from this `serverSeq` or before can lead to its state. */
  rebornAt?: number;
}

/** The state after an action. Throws if the reducer can't make sense of it. */
export function reduce({ reducers }: Environment, { kind, state }: Channel, action: StateAction): ChannelState {
  if (kind === "otlp" || kind === "mcp") return undefined;
  const reducer = reducers[kind] as (state: ChannelState, action: StateAction) => ChannelState;
  return reducer(state, action);
}
