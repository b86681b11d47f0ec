import type {
  ChatAction,
  ChatState,
  ChatToolCallCompleteAction,
  ChatToolCallConfirmedAction,
  ChatToolCallReadyAction,
  ChatToolCallStartAction,
  ResponsePart,
  ToolCallContributor,
  ToolCallPendingConfirmationState,
  ToolCallState,
} from "@ahp/abstractions";
import { editEach } from "../shared/lists.js";
import { compact } from "../shared/objects.js";
import { editParts, turnById } from "./parts.js";

type CallAction = Exclude<Extract<ChatAction, { toolCallId: string }>, ChatToolCallStartAction>;
type Call<Status> = Extract<ToolCallState, { status: Status }>;

// A transition rebuilds the call from these groups of fields, so that nothing else carries over.

const identity = (call: ToolCallState | ChatToolCallStartAction) => ({
  toolCallId: call.toolCallId,
  toolName: call.toolName,
  displayName: call.displayName,
  intention: call.intention,
  contributor: call.contributor,
  _meta: call._meta,
});

const invocation = (call: ToolCallState) =>
  call.status === "streaming"
    ? { ...identity(call), invocationMessage: call.invocationMessage ?? "", toolInput: undefined }
    : { ...identity(call), invocationMessage: call.invocationMessage, toolInput: call.toolInput };

const approval = (call: Call<"running" | "auth-required" | "pending-result-confirmation">) => ({
  ...invocation(call),
  confirmed: call.confirmed,
  selectedOption: call.selectedOption,
});

const toPart = (call: ToolCallState): ResponsePart => ({
  kind: "toolCall",
  toolCall: compact(call),
});

export const startedCall = (action: ChatToolCallStartAction): ResponsePart =>
  toPart({ ...identity(action), status: "streaming" });

export const skipIfUnfinished = (part: ResponsePart): ResponsePart =>
  part.kind !== "toolCall" || ["completed", "cancelled"].includes(part.toolCall.status)
    ? part
    : toPart({ ...invocation(part.toolCall), status: "cancelled", reason: "skipped" });

/** Applies the action to every call with its id, each judged by its own status. */
export const advanceCalls = (state: ChatState, action: CallAction): ChatState =>
  editParts(state, turnById(state, action.turnId), (parts) =>
    editEach(parts, (part) => {
      if (part.kind !== "toolCall" || part.toolCall.toolCallId !== action.toolCallId) return part;
      const next = advance({ ...part.toolCall, _meta: action._meta ?? part.toolCall._meta }, action);
      return next ? { ...part, toolCall: compact(next) } : part;
    }),
  );

/** The call's next state, or `false` if the action does not apply to its status. */
function advance(call: ToolCallState, action: CallAction): ToolCallState | false {
  switch (action.type) {
    case "chat/toolCallDelta":
      return (
        call.status === "streaming" && {
          ...call,
          partialInput:
            typeof action.content === "string" ? (call.partialInput ?? "") + action.content : call.partialInput,
          invocationMessage: action.invocationMessage ?? call.invocationMessage,
        }
      );
    case "chat/toolCallReady":
      return ["streaming", "pending-confirmation", "running"].includes(call.status) && ready(call, action);
    case "chat/toolCallConfirmed":
      return call.status === "pending-confirmation" && confirm(call, action);
    case "chat/toolCallContentChanged":
      return call.status === "running" && { ...call, content: action.content };
    case "chat/toolCallAuthRequired":
      return (
        call.status === "running" &&
        call.contributor?.kind === "mcp" && {
          ...approval(call),
          status: "auth-required",
          contributor: call.contributor,
          content: call.content,
          auth: action.auth,
        }
      );
    case "chat/toolCallAuthResolved":
      return (
        call.status === "auth-required" && {
          ...approval(call),
          status: "running",
          content: call.content,
        }
      );
    case "chat/toolCallComplete":
      return complete(call, action);
    case "chat/toolCallResultConfirmed":
      return call.status === "pending-result-confirmation" && confirmResult(call, action.approved);
  }
}

function ready(call: ToolCallState, action: ChatToolCallReadyAction): ToolCallState {
  const before = invocation(call);
  const common = {
    ...before,
    invocationMessage: action.invocationMessage,
    intention: action.intention ?? before.intention,
    toolInput: action.toolInput ?? before.toolInput,
    contributor: nextContributor(call.contributor, action.contributor),
  };
  if (action.confirmed) return { ...common, status: "running", confirmed: action.confirmed };
  const asked: Partial<ToolCallPendingConfirmationState> = call.status === "pending-confirmation" ? call : {};
  return {
    ...common,
    status: "pending-confirmation",
    confirmationTitle: action.confirmationTitle ?? asked.confirmationTitle,
    riskAssessment: action.riskAssessment ?? asked.riskAssessment,
    edits: action.edits ?? asked.edits,
    editable: action.editable ?? asked.editable,
    options: action.options ?? asked.options,
  };
}

const ownerOf = (contributor?: ToolCallContributor) => contributor?.kind === "client" && contributor.clientId;

/** Which client owns a call, if any, is fixed when it starts. */
const nextContributor = (current?: ToolCallContributor, proposed?: ToolCallContributor) =>
  proposed && ownerOf(proposed) === ownerOf(current) ? proposed : current;

function confirm(call: ToolCallPendingConfirmationState, action: ChatToolCallConfirmedAction): ToolCallState {
  const common = {
    ...invocation(call),
    selectedOption: call.options?.find(({ id }) => id && id === action.selectedOptionId),
  };
  if (!action.approved) {
    const { reason, reasonMessage, userSuggestion } = action;
    return { ...common, status: "cancelled", reason, reasonMessage, userSuggestion };
  }
  const edited = typeof call.toolInput === "string" ? action.editedToolInput : undefined;
  return {
    ...common,
    status: "running",
    confirmed: action.confirmed,
    toolInput: edited ?? call.toolInput,
  };
}

function complete(call: ToolCallState, action: ChatToolCallCompleteAction): ToolCallState | false {
  const { result } = action;
  const status = action.requiresResultConfirmation ? "pending-result-confirmation" : "completed";
  if (call.status === "pending-confirmation") {
    return { ...invocation(call), status, confirmed: "not-needed", ...result };
  }
  if (call.status === "running") return { ...approval(call), status, ...result };
  return (
    call.status === "auth-required" &&
    !result.success && { ...approval(call), status: "completed", content: call.content, ...result }
  );
}

function confirmResult(call: Call<"pending-result-confirmation">, approved: boolean): ToolCallState {
  const { selectedOption, success, pastTenseMessage, content, structuredContent, error, resultMetadata } = call;
  const result = { success, pastTenseMessage, content, structuredContent, error, resultMetadata };
  return approved
    ? { ...approval(call), status: "completed", ...result }
    : { ...invocation(call), status: "cancelled", reason: "result-denied", selectedOption };
}
