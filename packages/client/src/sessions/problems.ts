import { type ErrorInfo, type ErrorResponsePart, type Problem, problem } from "@ahp/abstractions";
import type { HostContext } from "../support/context.js";

export const promptRequired = (): Problem =>
  problem("PromptRequired", "The prompt is blank. Give some text, or an attachment.", {
    errors: { prompt: ["must not be blank"] },
    sent: false,
  });

export const noSuchAgent = (provider: string | undefined, offered: readonly string[]): Problem =>
  problem("ProviderUnavailable", `The host has no agent${provider ? ` ${provider}` : ""}. It offers [${offered}].`);

export const noUsableModel = (provider: string): Problem =>
  problem("ProviderMisconfigured", `Every model of ${provider} is disabled or unconfigured on the host.`);

export const creationFailed = ({ quote }: HostContext, error?: ErrorInfo): Problem =>
  problem("ProviderMisconfigured", `The host could not set up the session: ${quote(error?.message)}`);

export const turnFailed = ({ quote }: HostContext, part?: ErrorResponsePart): Problem =>
  problem("TurnFailed", `The turn failed: ${quote(part?.error?.message ?? "no reason was given")}`, {
    resumable: part?.resumable === true,
  });

export const tokenMissing = (resource: string, failure?: Problem): Problem =>
  problem(
    "ProviderAuthenticationRequired",
    `The agent needs a token for ${resource}. Give one through the auth option.${failure ? ` ${failure.detail}` : ""}`,
    failure && { resumable: failure.resumable },
  );

export const tokenInsufficient = (): Problem =>
  problem("ProviderAuthenticationRequired", "The host took the token, but the call still waits. Check its scopes.");

export const lacksCapability = (name: string): Problem =>
  problem("OrchestrationUnavailable", `The agent lacks the capability ${name}.`, { sent: false });

export const turnGone = (): Problem =>
  problem("NotFound", "The chat has no such turn. It may have been truncated away, replaced, or lost in a restart.");

export const turnReleased = (): Problem => problem("Cancelled", "The handle was released. The turn may be running on.");

export const replyRewritten = (): Problem =>
  problem("Conflict", "The host has changed text that was already streamed. wait() gives the reply as it now stands.");

export const tooLate = (why: string): Problem => problem("Conflict", `${why} Nothing was sent.`, { sent: false });

/** Whether a request failed with no answer, and so may have taken effect. */
export const wentUnanswered = ({ sent, rpc }: Problem): boolean => !!sent && !rpc;

/** Whether a dispatch failed only for want of a connection or an echo, so that a new one might get through. */
export const wasLost = ({ code }: Problem): boolean =>
  code === "OutcomeUnknown" || code === "RuntimeHostUnavailable" || code === "Timeout";
