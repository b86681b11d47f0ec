import { type Problem, problem } from "@ahp/abstractions";
import { messageOf } from "../support/problems.js";

export const notConnected = (last?: Problem): Problem =>
  problem(
    "RuntimeHostUnavailable",
    `The host could not be reached in time.${last ? ` ${last.detail}` : ""}`,
    last?.remedy ? { remedy: last.remedy } : {},
  );

export const awaitingSnapshot = (): Problem =>
  problem("RuntimeHostUnavailable", "Something may have been missed, so this is being loaded again.");

export const connectionReplaced = (): Problem =>
  problem("Conflict", "The connection that this call was meant for has ended.", {
    remedy: "Take a new handle.",
    sent: false,
  });

export const withdrawn = (): Problem =>
  problem("Conflict", "The channel changed before the action could be sent, so it was withdrawn.", { sent: false });

export const heldAsOtherKind = (uri: string, kind: string): Problem =>
  problem("Conflict", `${uri} is already held as a ${kind} channel.`);

export const listTooLong = (bytes: number): Problem =>
  problem("LimitExceeded", `The list of sessions goes on past ${bytes} bytes.`, {
    remedy: "Raise eventCapacityBytes.",
  });

export const released = (): Problem => problem("Cancelled", "The channel was released.");

export const invalidAction = (cause: unknown): Problem =>
  problem("ValidationFailed", `The action cannot be applied: ${messageOf(cause)}`, { sent: false });

/** `reason` has been through `quote`. */
export const rejected = (type: string, reason: string): Problem =>
  problem("PolicyRejected", `The host rejected ${type}: ${reason}`, { sent: true });

export const outcomeUnknown = (type: string): Problem =>
  problem("OutcomeUnknown", `${type} was sent, but no echo came.`, {
    remedy: "Check the state before sending it again.",
    sent: true,
  });
