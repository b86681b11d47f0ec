import {
  type ChatInputAnswer,
  type ChatInputAnswerValue,
  type ChatInputRequest,
  type ClientActionMap,
  fail,
  ok,
  type Result,
  type ToolCallAuthRequiredState,
  type ToolCallConfirmationState,
} from "@ahp/abstractions";
import type { HostConnection } from "../connection/types.js";
import { tokenInsufficient } from "../sessions/problems.js";
import { contextOf } from "../support/context.js";
import { invalidOption } from "../support/problems.js";
import { Waiters } from "../support/waiters.js";
import type { Answer, PendingAuthentication, PendingConfirmation, PendingQuestion, PendingRequest } from "./types.js";

/** An answer is an action to dispatch, or a call to make. */
export type SendAnswer = (answer: ClientActionMap["chat"] | (() => Promise<Result<void>>)) => Promise<Result<void>>;

export function confirmation(
  turnId: string,
  toolCall: ToolCallConfirmationState,
  common: PendingRequest,
  send: SendAnswer,
): PendingConfirmation {
  const ids = { turnId, toolCallId: toolCall.toolCallId };
  const call = toolCall.status === "pending-confirmation" ? toolCall : undefined;
  const type = "chat/toolCallConfirmed";
  const judgeResult = (approved: boolean) => send({ type: "chat/toolCallResultConfirmed", ...ids, approved });
  return {
    kind: "confirmation",
    toolCall,
    ...common,
    async approve({ optionId: selectedOptionId, editedInput: editedToolInput } = {}) {
      // A host could drop the edit and run the input that the app meant to replace.
      if (editedToolInput !== undefined && !call?.editable) {
        return fail(invalidOption("editedInput", "left out unless the call is editable"));
      }
      if (!call) return judgeResult(true);
      return send({ type, ...ids, approved: true, confirmed: "user-action", selectedOptionId, editedToolInput });
    },
    deny: (reasonMessage) =>
      call ? send({ type, ...ids, approved: false, reason: "denied", reasonMessage }) : judgeResult(false),
  };
}

function toWire(value: Answer, questionKind?: string): ChatInputAnswer {
  const submitted = (answer: ChatInputAnswerValue): ChatInputAnswer => ({ state: "submitted", value: answer });
  if (Array.isArray(value)) return submitted({ kind: "selected-many", value });
  if (typeof value === "number") return submitted({ kind: "number", value });
  if (typeof value === "boolean") return submitted({ kind: "boolean", value });
  if (typeof value !== "string") return value;
  if (questionKind === "multi-select") return toWire([value]);
  return submitted({ kind: questionKind === "single-select" ? "selected" : "text", value });
}

export function question(request: ChatInputRequest, common: PendingRequest, send: SendAnswer): PendingQuestion {
  const completed = { type: "chat/inputCompleted", requestId: request.id } as const;
  return {
    kind: "question",
    request,
    ...common,
    async answer(given = {}) {
      const answers: [string, ChatInputAnswer][] = [];
      for (const [id, value] of Object.entries(given)) {
        const asked = request.questions?.find((candidate) => candidate.id === id);
        if (!asked) return fail(invalidOption(id, "the id of one of the request's questions"));
        answers.push([id, toWire(value, asked.kind)]);
      }
      return send({ ...completed, response: "accept", answers: Object.fromEntries(answers) });
    },
    decline: () => send({ ...completed, response: "decline" }),
  };
}

export function authentication(
  turnId: string,
  toolCall: ToolCallAuthRequiredState,
  common: PendingRequest,
  send: SendAnswer,
  host: HostConnection,
): PendingAuthentication {
  const { toolCallId, auth } = toolCall;
  const { signal } = common;
  const message = "Authentication was declined.";
  const result = { success: false, pastTenseMessage: message, error: { message } };
  return {
    kind: "authentication",
    toolCall,
    ...common,
    async authenticate(credential) {
      const grant = typeof credential === "string" ? { token: credential } : credential;
      // An empty token would sign every client out.
      if (!grant?.token) return fail(invalidOption("token", "text that is not empty"));
      const { token, scopes = auth?.requiredScopes, expiresIn } = grant;
      return send(async () => {
        const { clock, limits } = contextOf(host);
        const ms = limits.requestTimeoutMs;
        const taken = await host.request("authenticate", {
          resource: auth?.resource?.resource,
          token,
          scopes,
          expiresIn,
        });
        if (!taken.ok) return taken;
        const waited = await new Waiters<void>(clock).wait(signal, { ms, problem: tokenInsufficient });
        return signal.aborted ? ok() : waited;
      });
    },
    decline: () => send({ type: "chat/toolCallComplete", turnId, toolCallId, result }),
  };
}
