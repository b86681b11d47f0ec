import { type Problem, problem } from "@ahp/abstractions";

export const hostSilent = (timeoutMs: number): Problem =>
  problem("RuntimeHostUnavailable", `The host was silent for ${timeoutMs} ms after a ping.`);

export const reconnectAsked = (): Problem => problem("RuntimeHostUnavailable", "The app asked for a new connection.");

export const managedMethod = (method: string): Problem =>
  problem("ValidationFailed", `${method} is sent by the connection itself.`, {
    remedy: "Use channel(), or an AhpClient.",
    sent: false,
  });

export const authFailed = (resource: string, why: string): Problem =>
  problem("ProviderAuthenticationRequired", `The auth callback gave no token for ${resource}: ${why}`);

export const tokenExpired = (resource: string): Problem =>
  problem("ProviderAuthenticationRequired", `The token for ${resource} has expired, so it was not sent.`, {
    remedy: "Get a new one.",
    sent: false,
  });

export const openTimedOut = (timeoutMs: number): Problem =>
  problem("RuntimeHostUnavailable", `The transport did not open in ${timeoutMs} ms.`, {
    remedy: "Check that the host is running.",
  });
