import type { TextRange, URI } from "../common/basics.js";
import type { Annotation, AnnotationEntry, AnnotationOrigin } from "./state.js";

/**
 * @clientDispatchable
 * @experimental
 */
export interface AnnotationsSetAction {
  type: "annotations/set";
  annotation: Annotation;
}

/**
 * Changes only the fields that it gives.
 * @clientDispatchable
 * @experimental
 */
export interface AnnotationsUpdatedAction {
  type: "annotations/updated";
  annotationId: string;
  origin?: AnnotationOrigin;
  resource?: URI;
  range?: TextRange;
  resolved?: boolean;
}

/**
 * @clientDispatchable
 * @experimental
 */
export interface AnnotationsRemovedAction {
  type: "annotations/removed";
  annotationId: string;
}

/**
 * @clientDispatchable
 * @experimental
 */
export interface AnnotationsEntrySetAction {
  type: "annotations/entrySet";
  annotationId: string;
  entry: AnnotationEntry;
}

/**
 * @clientDispatchable
 * @experimental
 */
export interface AnnotationsEntryRemovedAction {
  type: "annotations/entryRemoved";
  annotationId: string;
  entryId: string;
}
