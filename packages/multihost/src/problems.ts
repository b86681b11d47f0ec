import { AhpError, type Problem, problem } from "@ahp/abstractions";

const quoted = (hostId: string): string => JSON.stringify(hostId);

const reasonOf = (cause: unknown): string => (cause instanceof Error ? cause.message : String(cause));

export const unknownHost = (hostId: string): Problem =>
  problem("NotFound", `There is no host ${quoted(hostId)}.`, { remedy: "Add it with addHost." });

export const duplicateHost = (hostId: string): Problem =>
  problem("Conflict", `There is a host ${quoted(hostId)} already.`, {
    remedy: "Remove it first, or choose another id.",
  });

export const hostRemoved = (hostId: string): Problem =>
  problem("RuntimeHostUnavailable", `The host ${quoted(hostId)} was removed before it connected.`);

export const notConnected = (hostId: string, status: string): Problem =>
  problem("RuntimeHostUnavailable", `The host ${quoted(hostId)} is ${status}.`, {
    remedy: "Wait for its ready(), or reconnect it.",
  });

export const handleExpired = (hostId: string): Problem =>
  problem("Conflict", `This handle's connection to ${quoted(hostId)} has ended.`, {
    remedy: "Call clientFor again.",
    sent: false,
  });

export const closed = (): Problem => problem("RuntimeHostUnavailable", "This client was closed.");

export const cancelled = (): Problem => problem("Cancelled", "The caller's signal was aborted.");

export const invalidOption = (name: string, wanted: string): Problem =>
  problem("ValidationFailed", `${name} must be ${wanted}.`, { errors: { [name]: [`must be ${wanted}`] } });

export const notText = (name: string): Problem => invalidOption(name, "a string that is not empty");

export const storeTimedOut = (timeoutMs: number): Problem =>
  problem("Timeout", `The client id store gave no answer in ${timeoutMs} ms.`);

/** An `AhpError` keeps its own problem. */
export const thrownBy = (what: string, cause: unknown): Problem =>
  AhpError.is(cause) ? cause.problem : problem("ValidationFailed", `${what} failed: ${reasonOf(cause)}`);

export const corruptClientId = (where: string, fault: string): Problem =>
  problem("ValidationFailed", `The client id in ${where} cannot be used: ${fault}.`, {
    remedy: "Mend it, or delete it for a new id.",
  });
