import type { StringOrMarkdown, TextRange, URI, WithMeta } from "../common/basics.js";

/** @experimental */
export interface AnnotationsSummary {
  /** The annotations channel. */
  resource: URI;
  annotationCount: number;
  entryCount: number;
}

/** @experimental */
export interface AnnotationsState {
  annotations: Annotation[];
}

/**
 * A thread of comments on a file, or on a range in it.
 * @experimental
 */
export interface Annotation extends WithMeta {
  id: string;
  origin: AnnotationOrigin;
  resource: URI;
  range?: TextRange;
  resolved: boolean;
  entries: AnnotationEntry[];
}

/**
 * Where the annotated content came from.
 * @experimental
 */
export interface AnnotationOrigin {
  session: URI;
  chat?: URI;
  turnId?: string;
}

/** @experimental */
export interface AnnotationEntry extends WithMeta {
  id: string;
  text: StringOrMarkdown;
}
