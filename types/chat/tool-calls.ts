import type { ContentRef, StringOrMarkdown, WithMeta } from "../common/basics.js";
import type { FileEditCollection } from "../common/file-edits.js";
import type { McpAuthRequirement } from "../mcp/servers.js";
import type { Message } from "./messages.js";
import type { ToolCallResult, ToolResultContent } from "./tool-results.js";

/** @open */
export type ToolCallState =
  | ToolCallStreamingState
  | ToolCallPendingConfirmationState
  | ToolCallRunningState
  | ToolCallAuthRequiredState
  | ToolCallPendingResultConfirmationState
  | ToolCallCompletedState
  | ToolCallCancelledState;

/**
 * A call that waits for someone to approve it, or its result.
 * @open
 */
export type ToolCallConfirmationState = ToolCallPendingConfirmationState | ToolCallPendingResultConfirmationState;

/** The arguments as JSON text, or where to read them. */
export type ToolInput = string | ContentRef;

/**
 * Why a call was allowed to run.
 * @open
 */
export type ToolCallConfirmationReason = "not-needed" | "user-action" | "setting";

export type ToolCallCancellationReason = "denied" | "skipped" | "result-denied";

/**
 * Who runs the tool, when the host doesn't.
 * @open
 */
export type ToolCallContributor = ToolCallClientContributor | ToolCallMcpContributor;

export interface ToolCallClientContributor {
  kind: "client";
  clientId: string;
}

export interface ToolCallMcpContributor {
  kind: "mcp";
  customizationId: string;
}

/** @open */
export type ConfirmationOptionKind = "approve" | "deny";

export interface ConfirmationOption {
  id: string;
  label: string;
  kind: ConfirmationOptionKind;
  /** Options with the same number are shown together. */
  group?: number;
}

/** @open */
export type ToolCallRiskAssessment = ToolCallRiskAssessmentLoadingState | ToolCallRiskAssessmentCompleteState;

/** @open */
export type ToolCallRiskAssessmentKind = "judge";

export interface ToolCallRiskAssessmentLoadingState {
  status: "loading";
  kind: ToolCallRiskAssessmentKind;
}

export interface ToolCallRiskAssessmentCompleteState {
  status: "complete";
  kind: ToolCallRiskAssessmentKind;
  reason: StringOrMarkdown;
  /** From 0, unsafe, to 1, safe. */
  safety: number;
}

export interface ToolCallIdentity extends WithMeta {
  toolCallId: string;
  toolName: string;
  displayName: string;
  /** What the agent hopes to achieve with the call. */
  intention?: string;
}

export interface ToolCallBase extends ToolCallIdentity {
  contributor?: ToolCallContributor;
}

export interface ToolCallParameterFields {
  /** What to show while the call is under way. */
  invocationMessage: StringOrMarkdown;
  toolInput?: ToolInput;
}

export interface ToolCallConfirmationFields {
  confirmationTitle?: StringOrMarkdown;
  riskAssessment?: ToolCallRiskAssessment;
  /** A preview of what the call would change. */
  edits?: FileEditCollection;
  /** Whether an approval may carry `editedToolInput`. */
  editable?: boolean;
  options?: ConfirmationOption[];
}

export interface ToolCallPostConfirmationFields extends ToolCallParameterFields {
  confirmed: ToolCallConfirmationReason;
  selectedOption?: ConfirmationOption;
}

/** The model is still writing the arguments. */
export interface ToolCallStreamingState extends ToolCallBase {
  status: "streaming";
  partialInput?: string;
  invocationMessage?: StringOrMarkdown;
}

export interface ToolCallPendingConfirmationState
  extends ToolCallBase,
    ToolCallParameterFields,
    ToolCallConfirmationFields {
  status: "pending-confirmation";
}

export interface ToolCallRunningState extends ToolCallBase, ToolCallPostConfirmationFields {
  status: "running";
  /** Its output so far. */
  content?: ToolResultContent[];
}

export interface ToolCallAuthRequiredState extends ToolCallIdentity, ToolCallPostConfirmationFields {
  status: "auth-required";
  contributor: ToolCallMcpContributor;
  auth: McpAuthRequirement;
  content?: ToolResultContent[];
}

export interface ToolCallPendingResultConfirmationState
  extends ToolCallBase,
    ToolCallPostConfirmationFields,
    ToolCallResult {
  status: "pending-result-confirmation";
}

/** The tool ran. `success` says how that went. */
export interface ToolCallCompletedState extends ToolCallBase, ToolCallPostConfirmationFields, ToolCallResult {
  status: "completed";
}

export interface ToolCallCancelledState extends ToolCallBase, ToolCallParameterFields {
  status: "cancelled";
  reason: ToolCallCancellationReason;
  reasonMessage?: StringOrMarkdown;
  /** What the user would like the agent to do instead. */
  userSuggestion?: Message;
  selectedOption?: ConfirmationOption;
}
