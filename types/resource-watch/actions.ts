import type { URI } from "../common/basics.js";

export type ResourceChangeType = "added" | "updated" | "deleted";

export interface ResourceChange {
  uri: URI;
  type: ResourceChangeType;
}

export interface ResourceWatchChangedAction {
  type: "resourceWatch/changed";
  changes: { items: ResourceChange[] };
}
