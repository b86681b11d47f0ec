import type { ChangesetAction, ChangesetState, ErrorInfo } from "@ahp/abstractions";
import { editEach, editFirst, hasId, removeFirst, upsert } from "./shared/lists.js";
import { patch } from "./shared/objects.js";

/** Reduces a changeset channel: changed files, their review marks, and operations on them. */
export function changesetReducer(state: ChangesetState, action: ChangesetAction): ChangesetState {
  switch (action.type) {
    case "changeset/statusChanged":
      return patch(state, statusOf(action));
    case "changeset/fileSet":
      return patch(state, { files: upsert(state.files, action.file, hasId(action.file.id)) });
    case "changeset/fileRemoved":
      return patch(state, { files: removeFirst(state.files, hasId(action.fileId)) });
    case "changeset/filesReviewChanged": {
      const ids = new Set(action.files);
      return patch(state, {
        files: editEach(state.files, (file) => (ids.has(file.id) ? patch(file, { reviewed: action.reviewed }) : file)),
      });
    }
    case "changeset/contentChanged":
      return patch(state, {
        files: action.files,
        operations: action.operations ?? state.operations,
      });
    case "changeset/operationsChanged":
      return patch(state, { operations: action.operations });
    case "changeset/operationStatusChanged":
      return patch(state, {
        operations: editFirst(state.operations, hasId(action.operationId), (operation) =>
          patch(operation, statusOf(action)),
        ),
      });
    case "changeset/cleared":
      return state.files.length === 0 ? state : { ...state, files: [] };
    default:
      action satisfies never;
      return state;
  }
}

const statusOf = <Status>({ status, error }: { status: Status; error?: ErrorInfo }) => ({
  status,
  error: status === "error" ? error : undefined,
});
