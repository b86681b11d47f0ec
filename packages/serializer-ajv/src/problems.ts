import { AhpError, type Problem, problem } from "@ahp/abstractions";
import type { Fault } from "./faults.js";
import type { Sender } from "./method-table.js";

/** Pointers and methods can hold a peer's text, of any length. */
export const clip = (text: string): string => (text.length > 200 ? `${text.slice(0, 200)}…` : text);

/** `subject` is the message in a few words, such as "subscribe result". */
export function invalidMessage(sender: Sender, subject: string, faults: readonly Fault[]): Problem {
  const errors: Record<string, string[]> = {};
  for (const { pointer, message } of faults) errors[pointer] = [...(errors[pointer] ?? []), message];
  const reasons = faults.map(({ pointer, message }) => `${clip(pointer) || "it"} ${message}`).join("; ");
  return sender === "client"
    ? problem("ValidationFailed", `The outgoing ${subject} is invalid: ${reasons}.`, { errors })
    : problem("ProtocolViolation", `The host's ${subject} is invalid: ${reasons}.`, { errors });
}

export function nestedTooDeep(sender: Sender, maxDepth: number): Problem {
  const message = `is nested more than ${maxDepth} levels deep`;
  const subject = sender === "client" ? "An outgoing message" : "A message from the host";
  return problem("LimitExceeded", `${subject} ${message}. If that is intended, raise maxDepth.`, {
    errors: { "": [message] },
  });
}

export const invalidOption = (option: string, message: string, cause?: unknown): AhpError =>
  new AhpError(problem("ValidationFailed", `Invalid ${option}: ${message}.`, { errors: { [option]: [message] } }), {
    cause,
  });
