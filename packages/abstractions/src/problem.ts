const STATUS = {
  PromptRequired: 400,
  ValidationFailed: 400,
  ProviderAuthenticationRequired: 401,
  PolicyRejected: 403,
  NotFound: 404,
  Conflict: 409,
  ProviderOutdated: 412,
  ProviderMisconfigured: 424,
  LimitExceeded: 429,
  Cancelled: 499,
  HostError: 500,
  ProtocolViolation: 502,
  TurnFailed: 502,
  ProviderUnavailable: 503,
  RuntimeHostUnavailable: 503,
  OrchestrationUnavailable: 503,
  Timeout: 504,
  OutcomeUnknown: 504,
} as const;

/** Later releases may add codes. */
export type ProblemCode = keyof typeof STATUS;

/** An RFC 9457 problem: plain data that survives `JSON.stringify`. */
export interface Problem {
  readonly type: string;
  readonly title: string;
  readonly status: number;
  /** The cause and, where there is one, the remedy. */
  readonly detail: string;
  readonly code: ProblemCode;
  /** What to do about it, where that is known. `detail` ends with this text, so an app can put its own in its place. */
  readonly remedy?: string;
  /** Messages by field name or JSON pointer. */
  readonly errors?: Readonly<Record<string, readonly string[]>>;
  /** The host's own error. */
  readonly rpc?: { readonly code: number; readonly data?: unknown };
  /** Whether the failed call had left the client, and so may have taken effect. */
  readonly sent?: boolean;
  /** On a failed turn: whether it can be resumed. */
  readonly resumable?: boolean;
}

/** Makes every problem, so that a code always has the same type, title and status. A `remedy` is added to `detail`. */
export function problem(
  code: ProblemCode,
  detail: string,
  extra?: Pick<Problem, "errors" | "rpc" | "sent" | "resumable" | "remedy">,
): Problem {
  const title = code.replace(/\B[A-Z]/g, (initial) => ` ${initial.toLowerCase()}`);
  const remedy = extra?.remedy;
  const whole = !remedy || detail.endsWith(remedy) ? detail : `${detail} ${remedy}`;
  return { type: `urn:ahp:problem:${code}`, title, status: STATUS[code], detail: whole, code, ...extra };
}
