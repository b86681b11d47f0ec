import type {
  ChatInputAnswer,
  ChatInputQuestion,
  ChatInputRequest,
  ChatState,
  ClientAction,
  Message,
  ToolCallState,
  Turn,
} from "@ahp/abstractions";
import { pendingOf } from "./pending.js";
import { findQuestion, findToolCall, isResumable } from "./turn-parts.js";

/** Why an action is refused, or `undefined` if it is admitted. */
export type Refusal = string | undefined;

export const unless = (allowed: boolean | undefined, reason: string): Refusal => (allowed ? undefined : reason);

/** What the rules for a chat need to know besides its state. */
export interface ChatSurroundings {
  /** The sender. */
  readonly clientId: string;
  readonly sessionDirectories: readonly string[] | undefined;
  /** The finished turns of a chat that a message attaches, or `undefined` if the sender has no such chat. */
  turnsOf(chat: string): readonly Turn[] | undefined;
}

const VALUE_KINDS: Readonly<Record<string, string>> = {
  integer: "number",
  "single-select": "selected",
  "multi-select": "selected-many",
};

function answerRefusal(request: ChatInputRequest, questionId: string, answer: ChatInputAnswer | undefined): Refusal {
  const question = request.questions?.find(({ id }) => id === questionId);
  if (!question) return `The request has no question "${questionId}".`;
  if (!answer || answer.state === "skipped") return undefined;
  const expected = VALUE_KINDS[question.kind] ?? question.kind;
  const fits = answer.value?.kind === expected && answer.value.value !== undefined;
  return unless(fits, `The answer to "${questionId}" needs a value of kind ${expected}.`);
}

function inputRefusal(chat: ChatState, action: Extract<ClientAction, { requestId: string }>): Refusal {
  const part = findQuestion(chat.activeTurn, action.requestId);
  if (!part || part.response !== undefined) return "There is no such open request.";
  const { request } = part;
  if (action.type === "chat/inputAnswerChanged") return answerRefusal(request, action.questionId, action.answer);
  const answers = { ...request.answers, ...action.answers };
  const isOwed = ({ id, required }: ChatInputQuestion) => required && answers[id]?.state !== "submitted";
  const owed = action.response === "accept" ? request.questions?.find(isOwed) : undefined;
  if (owed) return `The question "${owed.id}" needs an answer.`;
  return Object.entries(action.answers ?? {})
    .map(([id, answer]) => answerRefusal(request, id, answer))
    .find((refusal) => refusal !== undefined);
}

export function attachmentRefusal({ attachments = [] }: Message, turnsOf: ChatSurroundings["turnsOf"]): Refusal {
  for (const attachment of attachments) {
    if (attachment.type !== "chat") continue;
    const { resource, endTurn } = attachment;
    const turns = turnsOf(resource);
    if (!turns) return `The attached chat ${resource} doesn't exist.`;
    if (endTurn !== undefined && !turns.some(({ id }) => id === endTurn)) {
      return `The attached chat has no finished turn "${endTurn}".`;
    }
  }
  return undefined;
}

/** The rules that the protocol sets for a well-formed client action on a chat. */
export function chatRefusal(chat: ChatState, action: ClientAction, around: ChatSurroundings): Refusal {
  const callOf = ({ turnId, toolCallId }: { turnId: string; toolCallId: string }): ToolCallState | undefined =>
    chat.activeTurn?.id === turnId ? findToolCall(chat.activeTurn, toolCallId) : undefined;
  switch (action.type) {
    case "chat/turnStarted":
      if (chat.activeTurn) return "A turn is in progress. Queue the message instead.";
      if (chat.turns.some(({ id }) => id === action.turnId)) return "That turn id has been used.";
      return attachmentRefusal(action.message, around.turnsOf);
    case "chat/turnCancelled":
      return unless(chat.activeTurn?.id === action.turnId, "That turn is not active.");
    case "chat/turnResume":
      return unless(isResumable(chat, action.turnId), "Only the last turn can be resumed, after a resumable error.");
    case "chat/toolCallConfirmed":
      return unless(callOf(action)?.status === "pending-confirmation", "That call is not waiting for confirmation.");
    case "chat/toolCallResultConfirmed":
      return unless(
        callOf(action)?.status === "pending-result-confirmation",
        "That result is not waiting for confirmation.",
      );
    case "chat/toolCallComplete":
    case "chat/toolCallContentChanged": {
      const call = callOf(action);
      // Any client may give up on a call that waits for a sign-in.
      if (action.type === "chat/toolCallComplete" && call?.status === "auth-required") {
        return unless(!action.result.success, "That call has not run.");
      }
      if (call?.status !== "running") return "That call is not running.";
      return unless(
        call.contributor?.kind === "client" && call.contributor.clientId === around.clientId,
        "That tool is not yours.",
      );
    }
    case "chat/inputAnswerChanged":
    case "chat/inputCompleted":
      return inputRefusal(chat, action);
    case "chat/pendingMessageSet":
      return attachmentRefusal(action.message, around.turnsOf);
    case "chat/pendingMessageRemoved":
      return unless(
        pendingOf(chat).some(({ id, kind }) => id === action.id && kind === action.kind),
        "There is no such pending message.",
      );
    case "chat/workingDirectorySet":
      return unless(around.sessionDirectories?.includes(action.directory), "The session has no such directory.");
    default:
      return undefined;
  }
}

/** The rules that the protocol sets for a well-formed client action on a session. */
export function sessionRefusal(
  action: ClientAction,
  around: { readonly clientId: string; readonly multipleDirectories: boolean },
): Refusal {
  switch (action.type) {
    case "session/activeClientSet":
      return unless(action.activeClient.clientId === around.clientId, "A client may set only its own entry.");
    case "session/workingDirectorySet":
    case "session/workingDirectoryRemoved":
    case "session/workingDirectoryReplaced":
      return unless(around.multipleDirectories, "This agent's working directory is fixed.");
    default:
      return undefined;
  }
}
