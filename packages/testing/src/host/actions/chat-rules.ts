import type {
  ChatInputAnswer,
  ChatInputQuestion,
  ChatInputRequest,
  ChatState,
  ClientAction,
  Message,
  ToolCallState,
} from "@ahp/abstractions";
import { findQuestion, findToolCall } from "../../agent/turn-parts.js";
import type { Sessions } from "../sessions/sessions.js";
import type { Channels } from "../state/channels.js";

interface Needs {
  readonly channels: Channels;
  readonly sessions: Sessions;
}

type Refusal = string | undefined;

const unless = (allowed: boolean | undefined, reason: string): Refusal => (allowed ? undefined : reason);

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

function attachmentRefusal(channels: Channels, { attachments = [] }: Message): Refusal {
  for (const attachment of attachments) {
    if (attachment.type !== "chat") continue;
    const { resource, endTurn } = attachment;
    const turns = channels.state("chat", resource)?.turns;
    if (!turns) return `The attached chat ${resource} doesn't exist.`;
    if (endTurn !== undefined && !turns.some(({ id }) => id === endTurn)) {
      return `The attached chat has no finished turn "${endTurn}".`;
    }
  }
  return undefined;
}

function isResumable({ activeTurn, turns }: ChatState, turnId: string): boolean {
  const turn = turns.at(-1);
  const part = turn?.responseParts.at(-1);
  return (
    !activeTurn && turn?.id === turnId && turn.state === "error" && part?.kind === "error" && part.resumable === true
  );
}

/** The rules that a well-formed action must meet on a chat. */
export function chatRefusal(
  { channels, sessions }: Needs,
  uri: string,
  action: ClientAction,
  clientId: string,
): Refusal {
  const chat = channels.require("chat", uri);
  const callOf = ({ turnId, toolCallId }: { turnId: string; toolCallId: string }): ToolCallState | undefined =>
    chat.activeTurn?.id === turnId ? findToolCall(chat.activeTurn, toolCallId) : undefined;
  switch (action.type) {
    case "chat/turnStarted":
      if (chat.activeTurn) return "A turn is in progress. Queue the message instead.";
      if (chat.turns.some(({ id }) => id === action.turnId)) return "That turn id has been used.";
      return attachmentRefusal(channels, action.message);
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
        call.contributor?.kind === "client" && call.contributor.clientId === clientId,
        "That tool is not yours.",
      );
    }
    case "chat/inputAnswerChanged":
    case "chat/inputCompleted":
      return inputRefusal(chat, action);
    case "chat/pendingMessageSet":
      return attachmentRefusal(channels, action.message);
    case "chat/pendingMessageRemoved": {
      const pending = action.kind === "steering" ? [chat.steeringMessage] : chat.queuedMessages;
      return unless(
        pending?.some((message) => message?.id === action.id),
        "There is no such pending message.",
      );
    }
    case "chat/workingDirectorySet": {
      const session = channels.state("session", sessions.ownerOf(uri) ?? "");
      return unless(session?.workingDirectories?.includes(action.directory), "The session has no such directory.");
    }
    default:
      return undefined;
  }
}
