import type { URI } from "../common/basics.js";
import type { AutomationRunLifecycle } from "./state.js";

/** @experimental */
export interface AutomationRunLifecycleChangedAction {
  type: "automationRun/lifecycleChanged";
  lifecycle: AutomationRunLifecycle;
}

/** @experimental */
export interface AutomationRunSessionSetAction {
  type: "automationRun/sessionSet";
  session: URI;
}

/** @experimental */
export interface AutomationRunSessionRemovedAction {
  type: "automationRun/sessionRemoved";
  session: URI;
}

/** @experimental */
export interface AutomationRunPrimarySessionChangedAction {
  type: "automationRun/primarySessionChanged";
  primarySession?: URI;
}

/**
 * Changes no state. The run may still complete or fail before the host can stop it.
 * @clientDispatchable
 * @experimental
 */
export interface AutomationRunCancelRequestedAction {
  type: "automationRun/cancelRequested";
}
