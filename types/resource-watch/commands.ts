import type { URI } from "../common/basics.js";
import type { ResourceParamsBase } from "../common/resources.js";
import type { WatchFilters } from "./state.js";

export interface CreateResourceWatchParams extends ResourceParamsBase, WatchFilters {
  recursive?: boolean;
}

export interface CreateResourceWatchResult {
  /** Subscribe to this. The watch ends when its last subscriber leaves. */
  channel: URI;
}
