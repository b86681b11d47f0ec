import { type Problem, problem } from "@ahp/abstractions";

export const tokenInsufficient = (): Problem =>
  problem("ProviderAuthenticationRequired", "The host took the token, but the call still waits.", {
    remedy: "Check its scopes.",
  });

export const tooLate = (why: string, remedy?: string): Problem =>
  problem("Conflict", `${why} Nothing was sent.`, { sent: false, ...(remedy && { remedy }) });

/** Whether a dispatch failed only for want of a connection or an echo, so that a new one might get through. */
export const wasLost = ({ code }: Problem): boolean =>
  code === "OutcomeUnknown" || code === "RuntimeHostUnavailable" || code === "Timeout";
