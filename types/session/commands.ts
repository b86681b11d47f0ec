import type { URI } from "../common/basics.js";
import type { BaseParams } from "../common/params.js";
import type { SessionActiveClient } from "./state.js";

/** `channel` is the new session's URI, which the client chooses. */
export interface CreateSessionParams extends BaseParams {
  provider?: string;
  workingDirectories?: URI[];
  config?: Record<string, unknown>;
  activeClient?: SessionActiveClient;
  /** Asks for `root/progress` notifications that carry this token. */
  progressToken?: string;
}

export interface DisposeSessionParams extends BaseParams {}
