import { type ErrorResponsePart, type Problem, problem } from "@ahp/abstractions";
import type { PendingInput } from "../inputs/types.js";
import type { HostContext } from "../support/context.js";

export const promptRequired = (): Problem =>
  problem("PromptRequired", "The prompt is blank.", {
    remedy: "Give some text, or an attachment.",
    errors: { prompt: ["must not be blank"] },
    sent: false,
  });

export const turnFailed = ({ quote }: HostContext, part?: ErrorResponsePart): Problem =>
  problem("TurnFailed", `The turn failed: ${quote(part?.error?.message ?? "no reason was given")}`, {
    resumable: part?.resumable === true,
  });

export const turnGone = (): Problem =>
  problem("NotFound", "The chat has no such turn. It may have been truncated away, or replaced.");

export const turnUntraceable = (): Problem =>
  problem("OutcomeUnknown", "The host has rebuilt the chat's history, and the turn may have run under another id.", {
    remedy: "Check the chat before sending the prompt again.",
    sent: true,
  });

export const turnReleased = (): Problem => problem("Cancelled", "The handle was released. The turn may be running on.");

export const replyRewritten = (): Problem =>
  problem("Conflict", "The host has changed text that was already streamed.", {
    remedy: "wait() gives the reply as it now stands.",
  });

export const tooManyUpdates = (limit: number): Problem =>
  problem("LimitExceeded", `The turn's updates take over ${limit} bytes.`, {
    remedy: "Use wait(), or raise eventCapacityBytes.",
  });

const HANDLER_NAMES = { confirmation: "onConfirm", question: "onQuestion", authentication: "onAuthenticate" };

export const streamIsPaused = ({ kind }: PendingInput): Problem =>
  problem("ValidationFailed", `A turn's stream waits, because the turn is paused and nothing handles its ${kind}.`, {
    remedy: `Pass ${HANDLER_NAMES[kind]}, or call wait() and answer what is pending.`,
  });
