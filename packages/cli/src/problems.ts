import { AhpError, type Problem, type ProblemCode } from "@ahp/client";
import { ExitCode, Failure, unexpected } from "./failure.js";

const OUTCOMES: Record<ProblemCode, [exitCode: number, remedy?: string]> = {
  PromptRequired: [ExitCode.Usage],
  ValidationFailed: [ExitCode.Usage, "Correct it and try again."],
  ProviderAuthenticationRequired: [ExitCode.Refused, "Set AHP_AUTH_TOKEN to a valid token for the agent."],
  PolicyRejected: [ExitCode.Refused, "Check what the host allows."],
  NotFound: [ExitCode.NotFound, "`ahp sessions` lists the host's sessions."],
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

export const describeFailure = (error: unknown): Failure =>
  AhpError.is(error) ? failureOf(error.problem) : unexpected(error);
