import { AhpError, type Problem, problem } from "@ahp/abstractions";

/** Never throws, as `String` does on JSON such as `{"toString":0}`. */
export function messageOf(cause: unknown): string {
  try {
    return String(cause instanceof Error ? cause.message : cause);
  } catch {
    return "(not text)";
  }
}

export const withSent = (reason: Problem, sent: boolean): Problem => ({ ...reason, sent });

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
  problem("Timeout", `No reply to ${what} in ${timeoutMs} ms.`, { remedy: "Check the host, or raise the timeout." });

export const malformed = (what: string): Problem => problem("ProtocolViolation", `The host sent ${what}.`);

export const unencodable = (cause: unknown): Problem =>
  problem("ValidationFailed", `The message cannot be encoded: ${messageOf(cause).split("\n", 1)[0]?.slice(0, 500)}`);

export const invalidOption = (name: string, rule: string): Problem =>
  problem("ValidationFailed", `${name} must be ${rule}.`, { errors: { [name]: [`must be ${rule}`] } });

export const invalidAmount = (name: string, value: unknown): Problem | undefined =>
  typeof value === "number" && value >= 0 ? undefined : invalidOption(name, "a number, 0 or more");

export const callbackThrew = (what: string, cause: unknown): Problem =>
  problem("ValidationFailed", `${what} threw: ${messageOf(cause)}`);

export const channelGone = (channel: string): Problem =>
  problem("NotFound", `${channel} no longer exists on the host.`);

export const frameTooLarge = (limit: number): Problem =>
  problem("LimitExceeded", `A frame is over ${limit} bytes.`, { remedy: "Raise maxFrameBytes, or move less at once." });

export const tooMuchUnsent = (): Problem =>
  problem("LimitExceeded", "Too much is waiting to be sent.", {
    remedy: "Slow down, or raise maxUnsentFrames or maxUnsentBytes.",
  });

export const readerTooSlow = (limit: number, unit: "events" | "bytes"): Problem =>
  problem("LimitExceeded", `A reader fell over ${limit} ${unit} behind.`, {
    remedy: `Read faster, or raise its ${unit === "bytes" ? "capacityBytes" : "capacity"}.`,
  });

export const backlogOverflow = (): Problem =>
  problem("LimitExceeded", "The host sent too much ahead of the reply that it belongs after.", {
    remedy: "Raise eventCapacity or eventCapacityBytes.",
  });
