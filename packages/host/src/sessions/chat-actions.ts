import type { ChatAction, ChatState, ClientAction, Message } from "@ahp/abstractions";
import type { HostLimits } from "../limits.js";
import { type ChatSurroundings, chatRefusal, type Refusal, unless } from "../rules/admission.js";
import { boundsRefusal } from "../rules/answers.js";
import { configRefusal } from "../rules/config.js";
import { pendingOf } from "../rules/pending.js";
import { findQuestion, findToolCall } from "../rules/turn-parts.js";
import { isName } from "../rules/uris.js";
import { clip } from "../support/problems.js";
import type { Cause, Change } from "./change.js";
import { cancelTurn, noteDelivery, noteSender, startNext, startTurn } from "./turn-flow.js";

export type ClientChatAction = Extract<ClientAction, ChatAction>;

interface ChatContext {
  readonly chat: string;
  readonly now: number;
  readonly limits: HostLimits;
  readonly historySize: number;
  /** The ids that a message may name as its model. */
  readonly models: readonly string[];
  readonly turnsOf: ChatSurroundings["turnsOf"];
}

/** It becomes the chat's `modifiedAt`, which every client must be able to read. `Date.parse` alone takes much more. */
const isTimestamp = (text: string): boolean =>
  /^\d{4}-\d\d-\d\dT[\d:.+Z-]{5,40}$/.test(text) && !Number.isNaN(Date.parse(text));

export function messageRefusal(
  { model }: Message,
  { models, historySize, limits }: Pick<ChatContext, "models" | "historySize" | "limits">,
): Refusal {
  if (model && !models.includes(model.id)) return `This agent has no model "${clip(model.id)}".`;
  const isFull = historySize >= limits.maxChatBytes;
  return unless(!isFull, `This chat has reached ${limits.maxChatBytes} bytes (maxChatBytes). Start another.`);
}

/** An attached chat that names no turn is pinned to its latest, so that it means the same whenever it is read. */
export function pinned(message: Message, turnsOf: ChatSurroundings["turnsOf"]): Message {
  if (!message.attachments?.some(({ type }) => type === "chat")) return message;
  const attachments = message.attachments.map((one) =>
    one.type === "chat" ? { ...one, endTurn: one.endTurn ?? turnsOf(one.resource)?.at(-1)?.id } : one,
  );
  return { ...message, attachments };
}

function queueRefusal(state: ChatState, id: string, message: Message, limits: HostLimits): Refusal {
  const messages = [message, ...pendingOf(state).flatMap((one) => (one.id === id ? [] : [one.message]))];
  const { maxQueuedMessages: count, maxQueuedBytes: size } = limits;
  if (messages.length > count) return `A chat may hold ${count} pending messages (maxQueuedMessages).`;
  const fits = JSON.stringify(messages).length <= size;
  return unless(fits, `A chat's pending messages may take ${size} bytes (maxQueuedBytes).`);
}

function confirmationRefusal(
  state: ChatState,
  action: Extract<ChatAction, { type: "chat/toolCallConfirmed" }>,
): Refusal {
  const call = findToolCall(state.activeTurn, action.toolCallId);
  if (call?.status !== "pending-confirmation") return undefined;
  if (action.approved && action.editedToolInput !== undefined && !call.editable)
    return "That call's input can't be edited.";
  if (action.selectedOptionId === undefined) return undefined;
  const option = call.options?.find(({ id }) => id === action.selectedOptionId);
  if (!option) return "That call has no such option.";
  return unless(
    option.kind !== (action.approved ? "deny" : "approve"),
    "That option says the opposite of the decision.",
  );
}

/** This host's own rules, beyond the protocol's. */
function hostRefusal(change: Change, action: ClientChatAction, context: ChatContext): Refusal {
  const { state, delivered } = change.chat(context.chat);
  const badId = "An id must be 1 to 1,024 characters, with no control character.";
  const tooLate = "That message has already been delivered.";
  switch (action.type) {
    case "chat/turnStarted":
      if (!isName(action.turnId) || (action.queuedMessageId !== undefined && !isName(action.queuedMessageId)))
        return badId;
      if (!isTimestamp(action.startedAt)) return "startedAt is not a time such as 2026-01-31T12:00:00Z.";
      if (delivered.some((id) => id === action.queuedMessageId)) return tooLate;
      return messageRefusal(action.message, context);
    case "chat/pendingMessageSet":
      if (!isName(action.id)) return badId;
      if (action.kind !== "queued" && action.kind !== "steering") return "A message must be queued or steering.";
      if (delivered.includes(action.id)) return tooLate;
      return messageRefusal(action.message, context) ?? queueRefusal(state, action.id, action.message, context.limits);
    case "chat/toolCallConfirmed":
      return confirmationRefusal(state, action);
    case "chat/inputCompleted": {
      const request = action.response === "accept" && findQuestion(state.activeTurn, action.requestId)?.request;
      return request ? boundsRefusal(request, { ...request.answers, ...action.answers }) : undefined;
    }
    case "chat/configChanged": {
      const schema = change.record.state.config?.schema;
      return schema
        ? configRefusal(schema, state.config?.values ?? {}, action, "chatMutable")
        : "This chat has no settings.";
    }
    default:
      return undefined;
  }
}

/** Applies a client's action to a chat, with all that follows from it, or says why it is refused. */
export function applyChatAction(change: Change, action: ClientChatAction, cause: Cause, context: ChatContext): Refusal {
  const { chat, now, turnsOf } = context;
  const { sender, origin } = cause;
  const around = { clientId: origin.clientId, sessionDirectories: change.record.state.workingDirectories, turnsOf };
  const refusal = chatRefusal(change.chat(chat).state, action, around) ?? hostRefusal(change, action, context);
  if (refusal !== undefined) return refusal;
  switch (action.type) {
    case "chat/turnStarted":
      if (action.queuedMessageId !== undefined) noteDelivery(change, chat, action.queuedMessageId);
      startTurn(change, chat, { ...action, message: pinned(action.message, turnsOf) }, { sender, now, cause });
      break;
    case "chat/turnResume":
      startTurn(change, chat, action, { sender, now, cause });
      break;
    case "chat/turnCancelled":
      cancelTurn(change, chat, action, now, cause);
      startNext(change, chat, now);
      break;
    case "chat/truncated": {
      const wasRunning = change.chat(chat).state.activeTurn !== undefined;
      change.onChat(chat, action, cause);
      if (!wasRunning || change.chat(chat).state.activeTurn) break;
      change.patchChat(chat, { attempt: undefined });
      startNext(change, chat, now);
      break;
    }
    case "chat/pendingMessageSet":
      change.onChat(chat, { ...action, message: pinned(action.message, turnsOf) }, cause);
      noteSender(change, chat, action.id, sender);
      startNext(change, chat, now);
      break;
    case "chat/pendingMessageRemoved":
      change.onChat(chat, action, cause);
      noteSender(change, chat, action.id, undefined);
      break;
    case "chat/toolCallComplete": {
      // The reducer spreads a result over its call, so a stray field could overwrite the call's id or its input.
      const { success, pastTenseMessage, content, structuredContent, error, resultMetadata } = action.result;
      const result = { success, pastTenseMessage, content, structuredContent, error, resultMetadata };
      change.onChat(chat, { ...action, result }, cause);
      break;
    }
    default:
      change.onChat(chat, action, cause);
  }
  return undefined;
}
