import { AhpError, type Problem, type ProblemCode } from "@ahp/client";

/** `docs/cli.md` promises these. */
export const ExitCode = {
  Success: 0,
  Failed: 1,
  Usage: 2,
  Unreachable: 3,
  Refused: 4,
  NotFound: 5,
  Unsupported: 6,
  ProtocolViolation: 7,
  Internal: 70,
  ClosedPipe: 141,
} as const;

export const SIGNAL_EXIT_CODES = { SIGHUP: 129, SIGINT: 130, SIGTERM: 143 } as const;
export type StopSignal = keyof typeof SIGNAL_EXIT_CODES;

/** Ends a command. The message is one line with the cause and what to do, or empty if nothing needs saying. */
export class Failure extends Error {
  readonly exitCode: number;

  constructor(exitCode: number, message = "") {
    super(message);
    this.exitCode = exitCode;
  }
}

export class Interrupted extends Failure {}

export const usage = (message: string): Failure => new Failure(ExitCode.Usage, message);

const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** Node's "ENOENT: no such file or directory, open 'x'" without the code and the call. */
export const reasonOf = (error: unknown): string => messageOf(error).replace(/^(?:\w+ )?E[A-Z]+: ([^,]+).*/s, "$1");

const OUTCOMES: Record<ProblemCode, [exitCode: number, remedy?: string]> = {
  PromptRequired: [ExitCode.Usage],
  ValidationFailed: [ExitCode.Usage, "Correct it and try again."],
  ProviderAuthenticationRequired: [ExitCode.Refused, "Set AHP_AUTH_TOKEN to a valid token for the agent."],
  PolicyRejected: [ExitCode.Refused, "Check what the host allows."],
  NotFound: [ExitCode.NotFound, "Check the URI; `ahp sessions` lists the host's sessions."],
  Conflict: [ExitCode.Failed, "Look at the current state with `ahp watch`."],
  ProviderOutdated: [ExitCode.Unsupported],
  ProviderMisconfigured: [ExitCode.Unsupported, "Check --model, --cwd, --config and the agent's settings."],
  LimitExceeded: [ExitCode.Failed],
  Cancelled: [ExitCode.Failed],
  HostError: [ExitCode.Failed, "Check the request, and the host's log."],
  ProtocolViolation: [ExitCode.ProtocolViolation, "Use --record to capture it for the host's authors."],
  TurnFailed: [ExitCode.Failed, "Try again, or see the host's log."],
  ProviderUnavailable: [ExitCode.Unsupported, "Choose an agent with --provider."],
  RuntimeHostUnavailable: [ExitCode.Unreachable, "Check that the host is running."],
  OrchestrationUnavailable: [ExitCode.Unsupported, "Check the name, and the host's version."],
  Timeout: [ExitCode.Unreachable, "Check the host, or raise --timeout."],
  OutcomeUnknown: [ExitCode.Unreachable, "Look at the session before you try again."],
};

/** For these, the libraries' advice suits a user too. For the rest it names options that only a program has. */
const KEEPS_ADVICE: readonly ProblemCode[] = ["ValidationFailed", "ProviderOutdated", "RuntimeHostUnavailable"];

/** A problem without its advice, as a sentence. */
export function causeOf({ detail, remedy }: Problem): string {
  const cause = (remedy && detail.endsWith(remedy) ? detail.slice(0, -remedy.length) : detail).trimEnd();
  return /[.?!]$/.test(cause) ? cause : `${cause}.`;
}

export function failureOf(problem: Problem, context: { cause?: string; remedy?: string } = {}): Failure {
  const [exitCode, usual] = OUTCOMES[problem.code] ?? [ExitCode.Failed];
  const remedy = context.remedy ?? (KEEPS_ADVICE.includes(problem.code) ? problem.remedy : undefined) ?? usual;
  return new Failure(exitCode, [context.cause, causeOf(problem), remedy].filter(Boolean).join(" "));
}

export function describeFailure(error: unknown): Failure {
  if (error instanceof Failure) return error;
  if (AhpError.is(error)) return failureOf(error.problem);
  return new Failure(ExitCode.Internal, `Unexpected error: ${messageOf(error)}. Please report it as a bug in ahp.`);
}
