import {
  AhpError,
  type InitializeParams,
  type JsonRpcError,
  type JsonRpcRequest,
  type Problem,
  type ProblemCode,
  problem,
} from "@ahp/abstractions";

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

/** Never throws, as `String` does on JSON such as `{"toString":0}`. */
export function messageOf(cause: unknown): string {
  try {
    return String(cause instanceof Error ? cause.message : cause);
  } catch {
    return "(not text)";
  }
}

/** Hosts send whole stack traces as messages; the first line has the cause. */
export const firstLine = (text: unknown): string => messageOf(text).slice(0, 500).replace(/\n.*/s, "");

export const withSent = (reason: Problem, sent: boolean): Problem => ({ ...reason, sent });

export const noCommonVersion = (offered: unknown, accepted: unknown, extra?: Partial<Problem>): Problem =>
  problem(
    "ProviderOutdated",
    `No protocol version in common: the client offers ${offered}, the host ${firstLine(accepted ?? "another")}. Update the older one.`,
    extra,
  );

export function errorReply({ method, params }: JsonRpcRequest, { code, message, data }: JsonRpcError): Problem {
  const extra = { rpc: data === undefined ? { code } : { code, data }, sent: true };
  if (code === -32005 && method === "initialize") {
    const accepted = (data as { supportedVersions?: unknown } | undefined)?.supportedVersions;
    return noCommonVersion((params as InitializeParams | undefined)?.protocolVersions, accepted, extra);
  }
  return problem(CODE_BY_RPC[code] ?? "HostError", `The host refused ${method}: ${firstLine(message)}`, extra);
}

/** What the host is told when a handler throws. */
export function toRpcError(cause: unknown): JsonRpcError {
  const reason = AhpError.is(cause) ? cause.problem : undefined;
  return { code: (reason && RPC_BY_CODE[reason.code]) ?? -32603, ...reason?.rpc, message: messageOf(cause) };
}

export const connectionLost = (cause?: unknown): Problem =>
  AhpError.is(cause)
    ? cause.problem
    : problem(
        "RuntimeHostUnavailable",
        cause ? `The connection failed: ${messageOf(cause)}` : "The host closed the connection.",
      );

export const clientClosed = (): Problem => problem("RuntimeHostUnavailable", "The client was closed.");

export const cancelled = (): Problem => problem("Cancelled", "The caller's signal was aborted.");

export const timedOut = (what: string, timeoutMs: number): Problem =>
  problem("Timeout", `No reply to ${what} in ${timeoutMs} ms. Check the host, or raise the timeout.`);

export const malformed = (what: string): Problem => problem("ProtocolViolation", `The host sent ${what}.`);

export const unencodable = (cause: unknown): Problem =>
  problem("ValidationFailed", `The message cannot be encoded: ${firstLine(cause)}`);

export const invalidOption = (name: string, rule: string): Problem =>
  problem("ValidationFailed", `${name} must be ${rule}.`, { errors: { [name]: [`must be ${rule}`] } });

export const invalidAmount = (name: string, value: unknown): Problem | undefined =>
  typeof value === "number" && value >= 0 ? undefined : invalidOption(name, "a number, 0 or more");

export const callbackThrew = (what: string, cause: unknown): Problem =>
  problem("ValidationFailed", `${what} threw: ${messageOf(cause)}`);

export const channelGone = (channel: string): Problem =>
  problem("NotFound", `${channel} no longer exists on the host.`);

export const frameTooLarge = (limit: number): Problem =>
  problem("LimitExceeded", `A frame is over ${limit} bytes. Raise maxFrameBytes, or move less at once.`);

export const tooMuchUnsent = (): Problem =>
  problem("LimitExceeded", "Too much is waiting to be sent. Slow down, or raise maxUnsentFrames or maxUnsentBytes.");

export const readerTooSlow = (capacity: number): Problem =>
  problem("LimitExceeded", `A reader fell over ${capacity} events behind. Read faster, or raise its capacity.`);
