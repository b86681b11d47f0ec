import type { URI } from "../common/basics.js";

export interface WatchFilters {
  /** Glob patterns. */
  excludes?: { items: string[] };
  /** Glob patterns. */
  includes?: { items: string[] };
}

/** What is being watched. It never changes: the news is in `resourceWatch/changed` actions. */
export interface ResourceWatchState extends WatchFilters {
  root: URI;
  recursive: boolean;
}
