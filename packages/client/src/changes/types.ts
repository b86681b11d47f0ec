import type {
  ChangesetFile,
  ChangesetState,
  InvokeChangesetOperationResult,
  Result,
  Store,
  TextRange,
} from "@ahp/abstractions";
import type { Channel } from "../channels/types.js";
import type { ChangesetVariables } from "../resources/changeset-uri.js";
import type { ChatHandle } from "../sessions/types.js";
import type { HostContext } from "../support/context.js";
import type { WaitOptions } from "../support/options.js";
import type { Synced } from "../support/types.js";
import type { FileChange, ReadChangesOptions } from "./file-changes.js";

export interface OpenChangesOptions extends ChangesetVariables, WaitOptions {
  /** Default: `turn` with a `turnId`, `compare-turns` with two turns' ids, and otherwise `session`. */
  kind?: "turn" | "session" | "uncommitted" | "branch" | "compare-turns" | (string & {});
  /** The chat that the turn belongs to. Default: the session's default chat. */
  chat?: ChatHandle;
  /**
   * How long the files must stay the same to count as settled.
   * Default: 2 s on VS Code. On other hosts it is 0, which takes `ready` at its word.
   */
  quietMs?: number;
}

/** A file of a changeset: its URI, its id, or its entry in the state. */
export type ChangedFile = string | ChangesetFile;

export interface ReadFilesOptions extends ReadChangesOptions {
  /** Default: all of them. */
  files?: readonly ChangedFile[];
  /** Marks a file whose content the host refuses, such as a submodule, as `unreadable` instead of failing the call. */
  allowUnreadable?: boolean;
}

export interface InvokeOptions extends WaitOptions {
  /** Default: the operation acts on the whole changeset. */
  file?: ChangedFile;
  /** A part of `file`. */
  range?: TextRange;
  side?: "before" | "after";
}

/** The store shows each result that the host gives, also one that it goes on to correct. Disposing releases it. */
export interface ChangesHandle extends Store<Synced<ChangesetState>>, Disposable {
  readonly uri: string;
  readonly context: HostContext;
  /** For actions and events that have no method here. */
  readonly channel: Channel<"changeset">;
  /**
   * The state once the host has worked out the changes so far, or `HostError` if it could not. That is when its status
   * is `ready`. VS Code says `ready` early, so there this first waits for the Git checkpoint that follows the turn. Then,
   * unless these are that turn's files from that checkpoint, they must stay the same for `quietMs`.
   */
  settled(options?: WaitOptions): Promise<Result<ChangesetState>>;
  /** Waits as `settled` does, then reads both sides of each file. If one cannot be read, the call fails. */
  read(options?: ReadFilesOptions): Promise<Result<FileChange[]>>;
  /**
   * Runs one of the state's `operations`, without showing its `confirmation`. Gives `NotFound` if it is not offered and
   * `Conflict` if it is disabled. A host on 1.1.0 also gives `Conflict` if `file` has changed since you read it.
   */
  invoke(operationId: string, options?: InvokeOptions): Promise<Result<InvokeChangesetOperationResult>>;
  /** Gives `OrchestrationUnavailable` where the changeset has no `review` capability. */
  markReviewed(files: readonly ChangedFile[], options?: WaitOptions & { reviewed?: boolean }): Promise<Result<void>>;
  /** Releasing twice is harmless. */
  release(): void;
}
