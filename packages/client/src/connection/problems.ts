import { type Problem, problem } from "@ahp/abstractions";
import { firstLine, messageOf } from "../support/problems.js";

export const notConnected = (last?: Problem): Problem =>
  problem("RuntimeHostUnavailable", `The host could not be reached in time.${last ? ` ${last.detail}` : ""}`);

export const linkSilent = (timeoutMs: number): Problem =>
  problem("RuntimeHostUnavailable", `The host was silent for ${timeoutMs} ms after a ping.`);

export const reconnectAsked = (): Problem => problem("RuntimeHostUnavailable", "The app asked for a new connection.");

export const awaitingSnapshot = (): Problem =>
  problem("RuntimeHostUnavailable", "Something may have been missed, so this is being loaded again.");

export const connectionReplaced = (): Problem =>
  problem("Conflict", "The connection that this call was meant for has ended. Take a new handle.", { sent: false });

export const withdrawn = (): Problem =>
  problem("Conflict", "The channel changed before the action could be sent, so it was withdrawn.", { sent: false });

export const heldAsOtherKind = (uri: string, kind: string): Problem =>
  problem("Conflict", `${uri} is already held as a ${kind} channel.`);

export const released = (): Problem => problem("Cancelled", "The channel was released.");

export const managedMethod = (method: string): Problem =>
  problem("ValidationFailed", `${method} is sent by the connection itself. Use channel(), or an AhpClient.`, {
    sent: false,
  });

export const invalidAction = (cause: unknown): Problem =>
  problem("ValidationFailed", `The action cannot be applied: ${messageOf(cause)}`, { sent: false });

export const rejected = (type: string, reason: string): Problem =>
  problem("PolicyRejected", `The host rejected ${type}: ${firstLine(reason)}`, { sent: true });

export const outcomeUnknown = (type: string): Problem =>
  problem("OutcomeUnknown", `${type} was sent, but no echo came. Check the state before sending it again.`, {
    sent: true,
  });

export const authFailed = (resource: string, why: string): Problem =>
  problem("ProviderAuthenticationRequired", `The auth callback gave no token for ${resource}: ${why}`);

export const openTimedOut = (timeoutMs: number): Problem =>
  problem("RuntimeHostUnavailable", `The transport did not open in ${timeoutMs} ms. Check that the host is running.`);
