import {
  AhpError,
  type InitializeParams,
  type JsonRpcError,
  type JsonRpcRequest,
  type Problem,
  type ProblemCode,
  problem,
} from "@ahp/abstractions";
import { messageOf } from "../support/problems.js";
import type { Secrets } from "../support/secrets.js";

const CODE_BY_RPC: Record<number, ProblemCode> = {
  [-32602]: "ValidationFailed",
  [-32601]: "OrchestrationUnavailable",
  [-32001]: "NotFound",
  [-32002]: "ProviderUnavailable",
  [-32003]: "Conflict",
  [-32004]: "Conflict",
  [-32005]: "ProviderOutdated",
  [-32007]: "ProviderAuthenticationRequired",
  [-32008]: "NotFound",
  [-32009]: "PolicyRejected",
  [-32010]: "Conflict",
  [-32011]: "Conflict",
};

const RPC_BY_CODE: Partial<Record<ProblemCode, number>> = {
  ValidationFailed: -32602,
  OrchestrationUnavailable: -32601,
  NotFound: -32008,
  PolicyRejected: -32009,
  Conflict: -32011,
};

export const noCommonVersion = (offered: unknown, accepted: string, extra?: Partial<Problem>): Problem =>
  problem("ProviderOutdated", `No protocol version in common: the client offers ${offered}, the host ${accepted}.`, {
    ...extra,
    remedy: "Update the older one.",
  });

/** The problem for a host's error reply. */
export function errorReply({ method, params }: JsonRpcRequest, error: JsonRpcError, secrets: Secrets): Problem {
  const { code, message } = error;
  const data = secrets.redactData(error.data);
  const extra = { rpc: data === undefined ? { code } : { code, data }, sent: true };
  if (code === -32005 && method === "initialize") {
    const accepted = (data as { supportedVersions?: unknown } | undefined)?.supportedVersions ?? "another";
    return noCommonVersion((params as InitializeParams | undefined)?.protocolVersions, secrets.quote(accepted), extra);
  }
  return problem(CODE_BY_RPC[code] ?? "HostError", `The host refused ${method}: ${secrets.quote(message)}`, extra);
}

/** What the host is told when a handler throws. */
export function toRpcError(cause: unknown): JsonRpcError {
  const reason = AhpError.is(cause) ? cause.problem : undefined;
  return { code: (reason && RPC_BY_CODE[reason.code]) ?? -32603, ...reason?.rpc, message: messageOf(cause) };
}

export const tooManyRequests = (): Problem =>
  problem("LimitExceeded", "Too many of the host's requests are waiting for this client's handlers.");
