import type { CanvasAction, CanvasState } from "@ahp/abstractions";

/**
 * Reduces a canvas channel, whose one action carries the whole state.
 * @experimental
 */
export function canvasReducer(state: CanvasState, action: CanvasAction): CanvasState {
  const type = action.type satisfies "canvas/stateChanged";
  return (type === "canvas/stateChanged" && action.canvas) || state;
}
