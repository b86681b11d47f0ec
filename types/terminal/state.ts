import type { URI } from "../common/basics.js";

/** A terminal as the root channel lists it. */
export interface TerminalInfo {
  resource: URI;
  title: string;
  claim: TerminalClaim;
  lifecycle: TerminalLifecycleState;
}

export interface TerminalState {
  title: string;
  /** VS Code sends a plain file path. */
  cwd?: URI;
  cols?: number;
  rows?: number;
  content: TerminalContentPart[];
  lifecycle: TerminalLifecycleState;
  claim: TerminalClaim;
  /** Trust the boundaries of `command` parts only when this is true. */
  supportsCommandDetection?: boolean;
  isPty?: boolean;
}

export type TerminalLifecycleState = TerminalRunningLifecycleState | TerminalExitedLifecycleState;

export interface TerminalRunningLifecycleState {
  status: "running";
}

export interface TerminalExitedLifecycleState {
  status: "exited";
  exitCode?: number;
}

/** Who holds the terminal. Someone always does. */
export type TerminalClaim = TerminalClientClaim | TerminalSessionClaim;

export interface TerminalClientClaim {
  kind: "client";
  clientId: string;
}

export interface TerminalSessionClaim {
  kind: "session";
  session: URI;
  chat: URI;
  turnId?: string;
  toolCallId?: string;
}

export type TerminalContentPart = TerminalUnclassifiedPart | TerminalCommandPart;

/** Output that belongs to no command. */
export interface TerminalUnclassifiedPart {
  type: "unclassified";
  value: string;
}

export interface TerminalCommandStart {
  commandId: string;
  commandLine: string;
  /** Unix time in milliseconds. */
  timestamp: number;
}

export interface TerminalCommandPart extends TerminalCommandStart {
  type: "command";
  output: string;
  isComplete: boolean;
  exitCode?: number;
  durationMs?: number;
}
