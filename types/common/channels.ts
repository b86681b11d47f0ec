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

/** Every kind of channel and its state, or `null` where it has none. */
export interface ChannelStateMap {
  root: RootState;
  session: SessionState;
  chat: ChatState;
  terminal: TerminalState;
  changeset: ChangesetState;
  /** @experimental */
  annotations: AnnotationsState;
  resourceWatch: ResourceWatchState;
  /** @experimental */
  automation: AutomationState;
  /** @experimental */
  automationRun: AutomationRunState;
  /**
   * @experimental
   * @since 1.0.0
   */
  canvas: CanvasState;
  otlp: null;
  mcp: null;
}
