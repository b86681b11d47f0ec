import type { ConfigChangeBase } from "../common/config.js";
import type { TerminalInfo } from "../terminal/state.js";
import type { AgentInfo } from "./state.js";

export interface RootAgentsChangedAction {
  type: "root/agentsChanged";
  agents: AgentInfo[];
}

export interface RootActiveSessionsChangedAction {
  type: "root/activeSessionsChanged";
  activeSessions: number;
}

export interface RootTerminalsChangedAction {
  type: "root/terminalsChanged";
  terminals: TerminalInfo[];
}

/** @clientDispatchable */
export interface RootConfigChangedAction extends ConfigChangeBase {
  type: "root/configChanged";
}
