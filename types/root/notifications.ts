import type { URI } from "../common/basics.js";
import type { SessionSummary } from "../session/state.js";

export interface SessionAddedParams {
  channel: URI;
  summary: SessionSummary;
}

export interface SessionRemovedParams {
  channel: URI;
  session: URI;
}

export interface SessionSummaryChangedParams {
  channel: URI;
  session: URI;
  /**
   * The fields that have changed. VS Code sends `null` for an `activity` that has ended.
   * @nullableField activity
   */
  changes: Partial<SessionSummary>;
}

/** Progress of a request that carried a `progressToken`. It is over when `progress` equals `total`. */
export interface ProgressParams {
  channel: URI;
  progressToken: string;
  progress: number;
  total?: number;
  message?: string;
}
