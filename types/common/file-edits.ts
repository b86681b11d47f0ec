import type { ContentRef, URI } from "./basics.js";

/** A new file has no `before`, and a deleted one no `after`. */
export interface FileEdit {
  before?: FileEditSide;
  after?: FileEditSide;
  diff?: FileEditDiffStats;
}

export interface FileEditSide {
  uri: URI;
  content: ContentRef;
}

export interface FileEditDiffStats {
  added?: number;
  removed?: number;
}

export interface FileEditCollection {
  items: FileEdit[];
}

/** Lines added, lines deleted and files touched. */
export interface ChangesSummary {
  additions?: number;
  deletions?: number;
  files?: number;
}
