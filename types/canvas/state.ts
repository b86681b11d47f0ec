import type { URI } from "../common/basics.js";

/**
 * @since 1.0.0
 * @experimental
 */
export interface CanvasReference {
  /** The canvas's channel. */
  resource: URI;
}

/**
 * A live page that an extension shows beside a chat.
 * @since 1.0.0
 * @experimental
 */
export interface CanvasState {
  instanceId: string;
  extensionId: string;
  extensionName?: string;
  /** Which of the extension's kinds of canvas this is. */
  canvasId: string;
  title?: string;
  status?: string;
  /** What hosts before 1.1.0 call `uri`. Read `uri ?? url`. */
  url?: URI;
  /**
   * The page, which `resourceRead` can fetch. Absent while it is unavailable. Don't log it, or keep it past a restart.
   * @since 1.1.0
   */
  uri?: URI;
}
