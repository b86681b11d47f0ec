import type { Annotation, AnnotationsAction, AnnotationsState } from "@ahp/abstractions";
import { editFirst, hasId, removeFirst, upsert } from "./shared/lists.js";
import { compact, patch } from "./shared/objects.js";

/**
 * Reduces an annotations channel: comment threads on a session's files.
 * @experimental
 */
export function annotationsReducer(state: AnnotationsState, action: AnnotationsAction): AnnotationsState {
  const { annotations } = state;
  const edit = (id: string, changes: (target: Annotation) => Partial<Annotation>) =>
    patch(state, {
      annotations: editFirst(annotations, hasId(id), (target) => patch(target, changes(target))),
    });
  switch (action.type) {
    case "annotations/set":
      return patch(state, {
        annotations: upsert(annotations, action.annotation, hasId(action.annotation.id)),
      });
    case "annotations/updated": {
      const { origin, resource, range, resolved } = action;
      return edit(action.annotationId, () => compact({ origin, resource, range, resolved }));
    }
    case "annotations/removed":
      return patch(state, { annotations: removeFirst(annotations, hasId(action.annotationId)) });
    case "annotations/entrySet":
      return edit(action.annotationId, ({ entries }) => ({
        entries: upsert(entries, action.entry, hasId(action.entry.id)),
      }));
    case "annotations/entryRemoved":
      return edit(action.annotationId, ({ entries }) => ({
        entries: removeFirst(entries, hasId(action.entryId)),
      }));
    default:
      action satisfies never;
      return state;
  }
}
