import type { URI } from "../common/basics.js";
import type { AutomationDefinition, AutomationDefinitionPatch, AutomationEntry } from "./state.js";

/**
 * Changes no state: the host answers with `automation/set`.
 * @clientDispatchable
 * @experimental
 */
export interface AutomationCreateRequestedAction {
  type: "automation/createRequested";
  /** An `ahp-automation:` URI, which the client chooses. */
  resource: URI;
  definition: AutomationDefinition;
}

/**
 * Changes no state: the host answers with `automation/set`.
 * @clientDispatchable
 * @experimental
 */
export interface AutomationUpdateRequestedAction {
  type: "automation/updateRequested";
  resource: URI;
  changes: AutomationDefinitionPatch;
}

/** @experimental */
export interface AutomationSetAction {
  type: "automation/set";
  automation: AutomationEntry;
}

/**
 * @clientDispatchable
 * @experimental
 */
export interface AutomationRemovedAction {
  type: "automation/removed";
  resource: URI;
}
