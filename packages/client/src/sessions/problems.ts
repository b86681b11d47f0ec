import { type ErrorInfo, type Problem, problem } from "@ahp/abstractions";
import type { HostContext } from "../support/context.js";

export const noSuchAgent = (
  { quote }: HostContext,
  provider: string | undefined,
  offered: readonly string[],
): Problem =>
  problem(
    "ProviderUnavailable",
    `The host has no agent${provider ? ` ${provider}` : ""}. It offers [${quote(offered)}].`,
  );

export const noUsableModel = ({ quote }: HostContext, provider: string): Problem =>
  problem("ProviderMisconfigured", `Every model of ${quote(provider)} is disabled or unconfigured on the host.`);

export const creationFailed = ({ quote }: HostContext, error?: ErrorInfo): Problem =>
  problem("ProviderMisconfigured", `The host could not set up the session: ${quote(error?.message)}`);

export const tokenMissing = ({ quote }: HostContext, resource: string, failure?: Problem): Problem =>
  problem(
    "ProviderAuthenticationRequired",
    `The agent needs a token for ${quote(resource)}.${failure ? ` ${failure.detail}` : ""}`,
    { remedy: "Give one through the auth option.", ...(failure && { resumable: failure.resumable }) },
  );

export const lacksCapability = (name: string): Problem =>
  problem("OrchestrationUnavailable", `The agent lacks the capability ${name}.`, { sent: false });

/** Whether a request failed with no answer, and so may have taken effect. */
export const wentUnanswered = ({ sent, rpc }: Problem): boolean => !!sent && !rpc;
