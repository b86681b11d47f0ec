import type { URI } from "../common/basics.js";
import type { BaseParams } from "../common/params.js";
import type { TerminalClaim } from "./state.js";

/** `channel` is the new terminal's URI, which the client chooses. */
export interface CreateTerminalParams extends BaseParams {
  claim: TerminalClaim;
  name?: string;
  cwd?: URI;
  cols?: number;
  rows?: number;
}

/** Kills the process too, if it is still running. */
export interface DisposeTerminalParams extends BaseParams {}
