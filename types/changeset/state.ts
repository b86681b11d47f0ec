import type { ErrorInfo, StringOrMarkdown, WithMeta } from "../common/basics.js";
import type { FileEdit } from "../common/file-edits.js";

/** A view of changed files that can be subscribed to. */
export interface Changeset {
  label: string;
  /** Expand it (RFC 6570) to get the channel. Skip one that has variables you don't know. */
  uriTemplate: string;
  description?: string;
  changeKind: string;
  capabilities?: ChangesetCapabilities;
}

export interface ChangesetCapabilities {
  /** Present if files can be marked as reviewed. */
  review?: Record<string, unknown>;
}

/**
 * During `recomputing`, which 1.0.0 added, `files` still holds the last result.
 * @open
 */
export type ChangesetStatus = "computing" | "recomputing" | "ready" | "error";

export interface ChangesetState {
  status: ChangesetStatus;
  error?: ErrorInfo;
  files: ChangesetFile[];
  operations?: ChangesetOperation[];
}

/**
 * A set of bits. The only one so far says that the file is being edited.
 * @asType integer
 * @minimum 0
 * @since 1.1.0
 */
export type ChangesetFileStatus = number;

export interface ChangesetFile extends WithMeta {
  id: string;
  edit: FileEdit;
  reviewed?: boolean;
  /** @since 1.1.0 */
  status?: ChangesetFileStatus;
  /**
   * Repeat it in an operation's target, which then fails with `Conflict` if the file has changed since.
   * @since 1.1.0
   */
  nonce?: string;
}

/** @open */
export type ChangesetOperationScope = "changeset" | "resource" | "range";

/** @open */
export type ChangesetOperationStatus = "idle" | "running" | "error" | "disabled";

/** Something that `invokeChangesetOperation` can do, such as a revert. */
export interface ChangesetOperation {
  id: string;
  label: string;
  description?: string;
  scopes: ChangesetOperationScope[];
  /** Show this, and get a yes, before invoking. */
  confirmation?: StringOrMarkdown;
  icon?: string;
  group?: string;
  /** Absent means `idle`. */
  status?: ChangesetOperationStatus;
  error?: ErrorInfo;
}
