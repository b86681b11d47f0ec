import type { ErrorInfo, URI, UsageInfo, WithMeta } from "../common/basics.js";

export interface AutomationRunBase extends WithMeta {
  /** The run's channel. */
  resource: URI;
  automation: URI;
  origin: AutomationRunOrigin;
  lifecycle: AutomationRunLifecycle;
  /** The session to show first. */
  primarySession?: URI;
}

/** @experimental */
export interface AutomationRunState extends AutomationRunBase {
  sessions: URI[];
}

/** @experimental */
export interface AutomationRunSummary extends AutomationRunBase {
  sessionCount: number;
}

/** @experimental */
export type AutomationRunOrigin = AutomationManualRunOrigin | AutomationTriggeredRunOrigin;

/** @experimental */
export interface AutomationManualRunOrigin {
  kind: "manual";
}

/** @experimental */
export interface AutomationTriggeredRunOrigin {
  kind: "trigger";
  triggerId: string;
  /** When it was due, in ISO 8601. */
  scheduledFor?: string;
  /** It stands in for a firing that was missed. */
  catchUp?: boolean;
  event?: Record<string, unknown>;
}

/**
 * `completed`, `failed` and `cancelled` are final. All times are ISO 8601.
 * @open
 * @experimental
 */
export type AutomationRunLifecycle =
  | AutomationPendingRunLifecycle
  | AutomationRunningRunLifecycle
  | AutomationCompletedRunLifecycle
  | AutomationFailedRunLifecycle
  | AutomationCancelledRunLifecycle;

/** @experimental */
export interface AutomationPendingRunLifecycle {
  status: "pending";
  createdAt: string;
}

/**
 * A run that waits for the user is still running.
 * @experimental
 */
export interface AutomationRunningRunLifecycle {
  status: "running";
  createdAt: string;
  startedAt: string;
}

export interface FinishedRunBase {
  createdAt: string;
  completedAt: string;
}

/** @experimental */
export interface AutomationCompletedRunLifecycle extends FinishedRunBase {
  status: "completed";
  startedAt: string;
  /** Summed over the run's sessions. */
  usage?: UsageInfo;
}

/** @experimental */
export interface AutomationFailedRunLifecycle extends FinishedRunBase {
  status: "failed";
  startedAt?: string;
  error: ErrorInfo;
}

/** @experimental */
export interface AutomationCancelledRunLifecycle extends FinishedRunBase {
  status: "cancelled";
  startedAt?: string;
}
