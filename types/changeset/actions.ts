import type { ErrorInfo } from "../common/basics.js";
import type { ChangesetFile, ChangesetOperation, ChangesetOperationStatus, ChangesetStatus } from "./state.js";

export interface ChangesetStatusChangedAction {
  type: "changeset/statusChanged";
  status: ChangesetStatus;
  error?: ErrorInfo;
}

export interface ChangesetFileSetAction {
  type: "changeset/fileSet";
  file: ChangesetFile;
}

export interface ChangesetFileRemovedAction {
  type: "changeset/fileRemoved";
  fileId: string;
}

/** @clientDispatchable */
export interface ChangesetFilesReviewChangedAction {
  type: "changeset/filesReviewChanged";
  /** File ids. */
  files: string[];
  reviewed: boolean;
}

/** Replaces all the files. */
export interface ChangesetContentChangedAction {
  type: "changeset/contentChanged";
  files: ChangesetFile[];
  operations?: ChangesetOperation[];
}

export interface ChangesetOperationsChangedAction {
  type: "changeset/operationsChanged";
  operations?: ChangesetOperation[];
}

export interface ChangesetOperationStatusChangedAction {
  type: "changeset/operationStatusChanged";
  operationId: string;
  status: ChangesetOperationStatus;
  error?: ErrorInfo;
}

export interface ChangesetClearedAction {
  type: "changeset/cleared";
}
