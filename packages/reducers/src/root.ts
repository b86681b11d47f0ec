import type { RootAction, RootState } from "@ahp/abstractions";
import { changeConfig } from "./shared/config.js";
import { patch } from "./shared/objects.js";

/** Reduces the root channel: the host's agents, terminals and configuration. */
export function rootReducer(state: RootState, action: RootAction): RootState {
  switch (action.type) {
    case "root/agentsChanged":
      return patch(state, { agents: action.agents });
    case "root/activeSessionsChanged":
      return patch(state, { activeSessions: action.activeSessions });
    case "root/terminalsChanged":
      return patch(state, { terminals: action.terminals });
    case "root/configChanged":
      return patch(state, { config: changeConfig(state.config, action) });
    default:
      action satisfies never;
      return state;
  }
}
