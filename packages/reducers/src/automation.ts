import type { AutomationAction, AutomationState } from "@ahp/abstractions";
import { hasResource, removeFirst, upsert } from "./shared/lists.js";
import { patch } from "./shared/objects.js";

/**
 * Reduces the catalogue of automations.
 * @experimental
 */
export function automationReducer(state: AutomationState, action: AutomationAction): AutomationState {
  switch (action.type) {
    case "automation/createRequested":
    case "automation/updateRequested":
      return state;
    case "automation/set":
      return patch(state, {
        entries: upsert(state.entries, action.automation, hasResource(action.automation.resource)),
      });
    case "automation/removed":
      return patch(state, { entries: removeFirst(state.entries, hasResource(action.resource)) });
    default:
      action satisfies never;
      return state;
  }
}
