import type { ContentRef, StringOrMarkdown, TextRange, URI } from "../common/basics.js";
import type { BaseParams } from "../common/params.js";

export interface InvokeChangesetOperationParams extends BaseParams {
  operationId: string;
  /** Leave it out to act on the whole changeset. */
  target?: ChangesetOperationTarget;
}

/** @open */
export type ChangesetOperationTarget =
  | {
      kind: "resource";
      resource: URI;
      side?: "before" | "after";
      /**
       * The `nonce` of the `ChangesetFile`.
       * @since 1.1.0
       */
      nonce?: string;
    }
  | {
      kind: "range";
      resource: URI;
      side?: "before" | "after";
      range: TextRange;
      /**
       * The `nonce` of the `ChangesetFile`.
       * @since 1.1.0
       */
      nonce?: string;
    };

export interface InvokeChangesetOperationResult {
  message?: StringOrMarkdown;
  followUp?: ChangesetOperationFollowUp;
}

/** Something to open once the operation is done. */
export interface ChangesetOperationFollowUp {
  content: ContentRef;
  /** Open it outside the client, as in a browser. */
  external?: boolean;
}
