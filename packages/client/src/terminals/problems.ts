import { type Problem, problem } from "@ahp/abstractions";

export const outputLost = (): Problem =>
  problem("OutcomeUnknown", "Terminal output may have been lost in an outage. Read output() again for what is left.");

export const noCommandDetection = (): Problem =>
  problem("OrchestrationUnavailable", "This shell does not report its commands. Use write() and output().");

export const neverStarted = (): Problem =>
  problem("OutcomeUnknown", "The shell started no command for this line. Look for an open quote, or a ! to escape.");

export const alreadyExited = (): Problem => problem("Conflict", "The terminal has exited.");

export const terminalReleased = (): Problem => problem("Cancelled", "The terminal was released.");
