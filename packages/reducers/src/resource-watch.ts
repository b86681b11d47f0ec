import type { ResourceWatchAction, ResourceWatchState } from "@ahp/abstractions";

/** Reduces a resource watch. Its state only describes the watch: changes are events. */
export function resourceWatchReducer(state: ResourceWatchState, action: ResourceWatchAction): ResourceWatchState {
  action.type satisfies "resourceWatch/changed";
  return state;
}
