import type { StringOrMarkdown } from "../common/basics.js";
import type { McpAuthRequirement } from "../mcp/servers.js";
import type { Message } from "./messages.js";
import type {
  ToolCallBase,
  ToolCallConfirmationFields,
  ToolCallConfirmationReason,
  ToolCallContributor,
  ToolCallParameterFields,
} from "./tool-calls.js";
import type { ToolCallResult, ToolResultContent } from "./tool-results.js";
import type { TurnActionBase } from "./turn-actions.js";

export interface ToolCallActionBase extends TurnActionBase {
  toolCallId: string;
}

export interface ChatToolCallStartAction extends TurnActionBase, ToolCallBase {
  type: "chat/toolCallStart";
}

/** Appends to the arguments of a streaming call. */
export interface ChatToolCallDeltaAction extends ToolCallActionBase {
  type: "chat/toolCallDelta";
  content?: string;
  invocationMessage?: StringOrMarkdown;
}

/** The arguments are whole. The call runs if `confirmed` is given, and otherwise waits for approval. */
export interface ChatToolCallReadyAction
  extends ToolCallActionBase,
    ToolCallParameterFields,
    ToolCallConfirmationFields {
  type: "chat/toolCallReady";
  contributor?: ToolCallContributor;
  intention?: string;
  confirmed?: ToolCallConfirmationReason;
}

/** @clientDispatchable */
export type ChatToolCallConfirmedAction = ChatToolCallApprovedAction | ChatToolCallDeniedAction;

export interface ChatToolCallApprovedAction extends ToolCallActionBase {
  type: "chat/toolCallConfirmed";
  approved: true;
  confirmed: ToolCallConfirmationReason;
  /** Only for a call that is `editable`. */
  editedToolInput?: string;
  selectedOptionId?: string;
}

export interface ChatToolCallDeniedAction extends ToolCallActionBase {
  type: "chat/toolCallConfirmed";
  approved: false;
  reason: "denied" | "skipped";
  userSuggestion?: Message;
  reasonMessage?: StringOrMarkdown;
  selectedOptionId?: string;
}

/**
 * A client sends this for the tools that it runs.
 * @clientDispatchable
 */
export interface ChatToolCallCompleteAction extends ToolCallActionBase {
  type: "chat/toolCallComplete";
  result: ToolCallResult;
  requiresResultConfirmation?: boolean;
}

/** @clientDispatchable */
export interface ChatToolCallResultConfirmedAction extends ToolCallActionBase {
  type: "chat/toolCallResultConfirmed";
  approved: boolean;
}

/**
 * Replaces the output of a running call.
 * @clientDispatchable
 */
export interface ChatToolCallContentChangedAction extends ToolCallActionBase {
  type: "chat/toolCallContentChanged";
  content: ToolResultContent[];
}

export interface ChatToolCallAuthRequiredAction extends ToolCallActionBase {
  type: "chat/toolCallAuthRequired";
  auth: McpAuthRequirement;
}

export interface ChatToolCallAuthResolvedAction extends ToolCallActionBase {
  type: "chat/toolCallAuthResolved";
}
