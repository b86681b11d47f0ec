import type { URI } from "../common/basics.js";
import type { PaginatedParams, PaginatedResult, RootParams } from "../common/params.js";
import type { SessionConfigState, SessionSummary } from "../session/state.js";

export interface ListSessionsParams extends RootParams, PaginatedParams {}

export interface ListSessionsResult extends PaginatedResult {
  items: SessionSummary[];
}

/** Asks which settings a new session would have, given those chosen so far. */
export interface ResolveSessionConfigParams extends RootParams {
  provider?: string;
  workingDirectory?: URI;
  config?: Record<string, unknown>;
}

export interface ResolveSessionConfigResult extends SessionConfigState {}

/** Asks for the values of a setting that is marked `enumDynamic`. */
export interface SessionConfigCompletionsParams extends ResolveSessionConfigParams {
  property: string;
  query?: string;
}

export interface SessionConfigCompletionsResult {
  items: SessionConfigValueItem[];
}

export interface SessionConfigValueItem {
  value: string;
  label: string;
  description?: string;
}
