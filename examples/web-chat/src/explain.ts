import type { Problem, ProblemCode } from "@ahp/client";

export const MAY_HAVE_ARRIVED = "The host may have got it, so check the conversation before you try again.";

const PLAIN_WORDS: Partial<Record<ProblemCode, string>> = {
  RuntimeHostUnavailable: "The host could not be reached.",
  Timeout: "The host took too long to answer.",
  OutcomeUnknown: MAY_HAVE_ARRIVED,
  NotFound: "The host no longer has it.",
  Conflict: "Something else changed it first.",
  Cancelled: "It was cancelled.",
  PolicyRejected: "The host refused it.",
  ValidationFailed: "The host or this page could not accept it.",
  LimitExceeded: "It is too large, or too much is waiting already.",
  ProtocolViolation: "The host sent something that this page can't read.",
  ProviderOutdated: "The host and this page are too far apart in version. Update the older one.",
  ProviderUnavailable: "The host has no agent that can take it.",
  ProviderMisconfigured: "The agent is not set up. Check its settings on the host.",
  ProviderAuthenticationRequired: "The agent needs you to sign in. Do that from another app, such as VS Code.",
  OrchestrationUnavailable: "This host can't do that.",
};

/** A problem's `detail` is for programmers, and names methods and URIs. This is for whoever reads the page. */
export function explain({ code, detail }: Problem): string {
  const reason = code === "PolicyRejected" ? /^The host rejected \S+: (.+)/.exec(detail)?.[1] : undefined;
  return reason ? `The host refused it: ${reason}` : (PLAIN_WORDS[code] ?? "Something went wrong on the host.");
}
