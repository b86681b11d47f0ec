import { AhpError, type Problem, problem } from "@ahp/abstractions";
import type { Fault } from "./faults.js";
import type { Sender } from "./sides.js";

/** Pointers and methods can hold a peer's text, of any length. */
export const clip = (text: string): string => (text.length > 200 ? `${text.slice(0, 200)}…` : text);

/** `role` is our own side. `subject` is the message in a few words, such as "subscribe result". */
export function invalidMessage(sender: Sender, role: Sender, subject: string, faults: readonly Fault[]): Problem {
  const errors: Record<string, string[]> = {};
  for (const { pointer, message } of faults) errors[pointer] = [...(errors[pointer] ?? []), message];
  const reasons = faults.map(({ pointer, message }) => `${clip(pointer) || "it"} ${message}`).join("; ");
  return sender === role
    ? problem("ValidationFailed", `The outgoing ${subject} is invalid: ${reasons}.`, { errors })
    : problem("ProtocolViolation", `The ${sender}'s ${subject} is invalid: ${reasons}.`, { errors });
}

export function nestedTooDeep(sender: Sender, role: Sender, maxDepth: number): Problem {
  const message = `is nested more than ${maxDepth} levels deep`;
  const subject = sender === role ? "An outgoing message" : `A message from the ${sender}`;
  return problem("LimitExceeded", `${subject} ${message}.`, {
    remedy: "If that is intended, raise maxDepth.",
    errors: { "": [message] },
  });
}

export const invalidOption = (option: string, message: string, cause?: unknown): AhpError =>
  new AhpError(problem("ValidationFailed", `Invalid ${option}: ${message}.`, { errors: { [option]: [message] } }), {
    cause,
  });
