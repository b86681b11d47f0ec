import type { URI } from "../common/basics.js";
import type { TerminalClaim, TerminalCommandStart } from "./state.js";

/** Output from the process. */
export interface TerminalDataAction {
  type: "terminal/data";
  data: string;
}

/**
 * Keystrokes for the process. Changes no state: any echo comes back as `terminal/data`.
 * @clientDispatchable
 */
export interface TerminalInputAction {
  type: "terminal/input";
  data: string;
}

/** @clientDispatchable */
export interface TerminalResizedAction {
  type: "terminal/resized";
  cols: number;
  rows: number;
}

/** @clientDispatchable */
export interface TerminalClaimedAction {
  type: "terminal/claimed";
  claim: TerminalClaim;
}

/** @clientDispatchable */
export interface TerminalTitleChangedAction {
  type: "terminal/titleChanged";
  title: string;
}

export interface TerminalCwdChangedAction {
  type: "terminal/cwdChanged";
  cwd: URI;
}

export interface TerminalExitedAction {
  type: "terminal/exited";
  exitCode?: number;
}

/** @clientDispatchable */
export interface TerminalClearedAction {
  type: "terminal/cleared";
}

export interface TerminalCommandDetectionAvailableAction {
  type: "terminal/commandDetectionAvailable";
}

export interface TerminalCommandExecutedAction extends TerminalCommandStart {
  type: "terminal/commandExecuted";
}

export interface TerminalCommandFinishedAction {
  type: "terminal/commandFinished";
  commandId: string;
  exitCode?: number;
  durationMs?: number;
}
