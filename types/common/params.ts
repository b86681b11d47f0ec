import type { URI, WithMeta } from "./basics.js";

export interface BaseParams extends WithMeta {
  channel: URI;
}

export interface RootParams extends WithMeta {
  channel: "ahp-root://";
}

export interface PaginatedParams {
  limit?: number;
  /** The `nextCursor` of the page before, from this same connection. */
  cursor?: string;
}

export interface PaginatedResult {
  /** Absent on the last page. A short page is not a sign of the end. */
  nextCursor?: string;
}
