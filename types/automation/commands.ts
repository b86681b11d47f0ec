import type { URI, WithMeta } from "../common/basics.js";
import type { RootParams } from "../common/params.js";
import type { AutomationTriggerDefinition } from "./triggers.js";

/** @experimental */
export interface ListAutomationTriggerDefinitionsParams extends RootParams {
  provider?: string;
  workingDirectories?: URI[];
  sessionConfig?: Record<string, unknown>;
}

/** @experimental */
export interface ListAutomationTriggerDefinitionsResult {
  items: AutomationTriggerDefinition[];
}

export interface AutomationParamsBase extends WithMeta {
  channel: "ahp-automations://";
  automation: URI;
}

/** @experimental */
export interface RunAutomationParams extends AutomationParamsBase {
  /** Sending the same id again returns the same run, so a retry is safe. */
  requestId: string;
}

/** @experimental */
export interface RunAutomationResult {
  /** The run's channel. */
  resource: URI;
}

/** @experimental */
export interface FetchAutomationRunsParams extends AutomationParamsBase {
  /** The entry's `runsNextCursor`. */
  cursor?: string;
}

/** @experimental */
export type FetchAutomationRunsResult = Record<string, unknown>;
