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

/** Anything but a `Failure` is a bug. */
export const unexpected = (error: unknown): Failure =>
  error instanceof Failure
    ? error
    : new Failure(ExitCode.Internal, `Unexpected error: ${messageOf(error)}. Please report it as a bug in ahp.`);
