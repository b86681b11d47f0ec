import type { AutomationRunAction, AutomationRunState } from "@ahp/abstractions";
import { addOnce, equals, removeFirst } from "./shared/lists.js";
import { patch } from "./shared/objects.js";

/**
 * Reduces one run of an automation.
 * @experimental
 */
export function automationRunReducer(state: AutomationRunState, action: AutomationRunAction): AutomationRunState {
  switch (action.type) {
    case "automationRun/lifecycleChanged":
      return patch(state, { lifecycle: action.lifecycle });
    case "automationRun/sessionSet":
      return patch(state, { sessions: addOnce(state.sessions, action.session) });
    case "automationRun/sessionRemoved": {
      const sessions = removeFirst(state.sessions, equals(action.session));
      const primarySession = state.primarySession === action.session ? undefined : state.primarySession;
      return sessions === state.sessions ? state : patch(state, { sessions, primarySession });
    }
    case "automationRun/primarySessionChanged":
      return patch(state, { primarySession: action.primarySession });
    case "automationRun/cancelRequested":
      return state;
    default:
      action satisfies never;
      return state;
  }
}
