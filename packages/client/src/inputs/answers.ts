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
import { speaksVersion11 } from "../dialect.js";
import { contextOf } from "../support/context.js";
import { ownTimeoutMs } from "../support/limits.js";
import { objectsIn } from "../support/plain-data.js";
import { invalidOption, malformed } from "../support/problems.js";
import { transfersOf } from "../support/transfers.js";
import { Waiters } from "../support/waiters.js";
import { tokenInsufficient } from "./problems.js";
import type { Request } from "./requests.js";
import type {
  Answer,
  PendingAuthentication,
  PendingConfirmation,
  PendingInput,
  PendingQuestion,
  PendingRequest,
} from "./types.js";

/** An answer is an action to dispatch, or a call to make. */
export type SendAnswer = (answer: ClientActionMap["chat"] | (() => Promise<Result<void>>)) => Promise<Result<void>>;

/** What every kind of request needs in order to be answered. */
interface Asking {
  readonly host: HostConnection;
  readonly turnId: string;
  readonly common: PendingRequest;
  readonly send: SendAnswer;
}

export function pendingInput({ kind, asked }: Request, asking: Asking): PendingInput {
  if (kind === "question") return question(asked, asking);
  return kind === "confirmation" ? confirmation(asked, asking) : authentication(asked, asking);
}

function confirmation(toolCall: ToolCallConfirmationState, { turnId, common, send }: Asking): PendingConfirmation {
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
    deny: (reasonMessage, { optionId: selectedOptionId } = {}) =>
      call
        ? send({ type, ...ids, approved: false, reason: "denied", reasonMessage, selectedOptionId })
        : judgeResult(false),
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

function question(request: ChatInputRequest, { common, send }: Asking): PendingQuestion {
  const completed = { type: "chat/inputCompleted", requestId: request.id } as const;
  return {
    kind: "question",
    request,
    ...common,
    async answer(given = {}) {
      const answers: [string, ChatInputAnswer][] = [];
      for (const [id, value] of Object.entries(given)) {
        const asked = objectsIn(request.questions).find((candidate) => candidate.id === id);
        if (!asked) return fail(invalidOption(id, "the id of one of the request's questions"));
        answers.push([id, toWire(value, asked.kind)]);
      }
      return send({ ...completed, response: "accept", answers: Object.fromEntries(answers) });
    },
    decline: () => send({ ...completed, response: "decline" }),
  };
}

function authentication(
  toolCall: ToolCallAuthRequiredState,
  { host, turnId, common, send }: Asking,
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
      const { token, scopes = auth?.requiredScopes, expiresIn, accountId } = grant;
      const customizationId = toolCall.contributor?.customizationId;
      // Without a target, the token may serve every server that uses the same resource.
      const server = { kind: "mcpServer", session: common.session, customizationId } as const;
      const target = grant.target ?? (speaksVersion11(host) ? server : undefined);
      if (target === server && typeof customizationId !== "string") return fail(malformed("a sign-in with no server"));
      return send(async () => {
        const { clock, limits } = contextOf(host);
        const ms = ownTimeoutMs(limits);
        const taken = await host.request("authenticate", {
          resource: auth?.resource?.resource,
          token,
          scopes,
          expiresIn,
          accountId,
          target,
        });
        if (!taken.ok) return taken;
        const waited = await new Waiters<void>(clock).wait(signal, {
          ms,
          transfers: transfersOf(contextOf(host)),
          problem: tokenInsufficient,
        });
        return signal.aborted ? ok() : waited;
      });
    },
    decline: () => send({ type: "chat/toolCallComplete", turnId, toolCallId, result }),
  };
}
