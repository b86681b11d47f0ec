import { AhpError, ErrorCode, type Problem, type ProblemCode, problem } from "@ahp/abstractions";

const refusal = (code: ProblemCode, rpcCode: number) => (detail: string, data?: unknown) =>
  new AhpError(problem(code, detail, { rpc: { code: rpcCode, data } }));

// Each of these is thrown by a command, and becomes the error that its client is sent.
export const invalidRequest = refusal("ProtocolViolation", ErrorCode.InvalidRequest);
export const invalidParams = refusal("ValidationFailed", ErrorCode.InvalidParams);
export const unknownMethod = refusal("NotFound", ErrorCode.MethodNotFound);
export const notFound = refusal("NotFound", ErrorCode.NotFound);
export const sessionNotFound = refusal("NotFound", ErrorCode.SessionNotFound);
export const providerNotFound = refusal("NotFound", ErrorCode.ProviderNotFound);
export const sessionExists = refusal("Conflict", ErrorCode.SessionAlreadyExists);
export const alreadyExists = refusal("Conflict", ErrorCode.AlreadyExists);
export const superseded = refusal("Conflict", ErrorCode.Conflict);
export const denied = refusal("PolicyRejected", ErrorCode.PermissionDenied);
export const tokenRequired = refusal("ProviderAuthenticationRequired", ErrorCode.AuthRequired);
export const noCommonVersion = refusal("ProviderOutdated", ErrorCode.UnsupportedProtocolVersion);
export const overLimit = refusal("LimitExceeded", ErrorCode.InternalError);
export const unavailable = refusal("RuntimeHostUnavailable", ErrorCode.InternalError);

export const invalidOption = (option: string, message: string): AhpError =>
  new AhpError(problem("ValidationFailed", `Invalid ${option}: ${message}.`, { errors: { [option]: [message] } }));

/** A misspelt option, such as `authorize`, could otherwise let everyone do everything. `known` is a list of words. */
export function refuseStrayOptions(options: object, known: string): void {
  const names = known.split(" ");
  const stray = Object.keys(options).find((name) => !names.includes(name));
  if (stray) throw invalidOption(stray, `there is no such option; use ${names.join(", ")}`);
}

/** Works on anything that can be thrown, even an object that refuses to become text. */
export function messageOf(cause: unknown): string {
  try {
    return String(cause instanceof Error ? cause.message : cause);
  } catch {
    return "an error that can't be shown";
  }
}

/** A peer's text, cut to a length that is fit for a message. */
export const clip = (text: string, length = 200): string =>
  text.length > length ? `${text.slice(0, length).replace(/[\ud800-\udbff]$/, "")}…` : text;

/** An `AhpError`'s own problem, or one that says what failed. */
export const problemOf = (cause: unknown, what: string): Problem =>
  AhpError.is(cause) ? cause.problem : problem("HostError", `${what} failed: ${messageOf(cause)}`);

export function withoutSecrets(text: string, secrets: Iterable<string>): string {
  let safe = text;
  for (const secret of secrets) safe = safe.replaceAll(secret, "[redacted]");
  return safe;
}
