import { type Problem, problem } from "@ahp/abstractions";

export const outputLost = (): Problem =>
  problem("OutcomeUnknown", "Terminal output may have been lost in an outage.", {
    remedy: "Read output() again for what is left.",
  });

export const outputTooLarge = (limit: number): Problem =>
  problem("LimitExceeded", `The command printed over ${limit} characters.`, {
    remedy: "Use write() and output(), or raise eventCapacityBytes.",
  });

export const noCommandDetection = (): Problem =>
  problem("OrchestrationUnavailable", "This shell does not report its commands.", {
    remedy: "Use write() and output().",
  });

export const neverStarted = (): Problem =>
  problem("OutcomeUnknown", "The shell started no command for this line.", {
    remedy: "Look for an open quote, or a ! to escape.",
  });

export const alreadyExited = (): Problem => problem("Conflict", "The terminal has exited.");

export const terminalReleased = (): Problem => problem("Cancelled", "The terminal was released.");
