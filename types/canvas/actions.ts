import type { CanvasState } from "./state.js";

/**
 * Replaces the whole state.
 * @since 1.0.0
 * @experimental
 */
export interface CanvasStateChangedAction {
  type: "canvas/stateChanged";
  canvas: CanvasState;
}
