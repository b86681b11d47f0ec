import { AhpError, type Clock, problem, systemClock } from "@ahp/abstractions";

/** A timeout of `0` or `Infinity` never fires. */
export interface AcpAgentOptions {
  /** The agent's id: a letter followed by letters, digits, `+`, `-` or `.`. */
  readonly provider: string;
  /** A program on the `PATH`, or a path from the host's current folder. No shell reads it. */
  readonly command: string;
  readonly args?: readonly string[];
  /**
   * Added to the host's own environment; `undefined` takes a variable out. `AHP_TOKEN`, `AHP_AUTH_TOKEN` and `AHP_URL`
   * are always taken out.
   */
  readonly env?: Readonly<Record<string, string | undefined>>;
  /** The host's token, if it is not in `AHP_TOKEN`. No variable that holds either reaches the agent. */
  readonly hostToken?: string;
  /** The default is the provider. */
  readonly displayName?: string;
  readonly description?: string;
  /** How long the agent has to answer each request that comes before a prompt. The default is 60 seconds. */
  readonly startTimeoutMs?: number;
  /** How long it may send nothing in a turn, while no tool runs and no question is open. The default is 10 minutes. */
  readonly silenceTimeoutMs?: number;
  /** How long it may send nothing while a tool runs. The default is an hour. */
  readonly toolTimeoutMs?: number;
  /** How long it has to stop a cancelled turn before its process is ended. The default is 10 seconds. */
  readonly cancelTimeoutMs?: number;
  /** How long a chat's process is kept after a turn. The default is 10 minutes. */
  readonly idleTimeoutMs?: number;
  /** Each chat has a process. At this many, the one that has been idle longest is stopped. The default is 16. */
  readonly maxProcesses?: number;
  readonly clock?: Clock;
}

/** The options, checked, and with the defaults filled in. A timeout that never fires is `Infinity`. */
export type Setup = Required<Omit<AcpAgentOptions, "description">>;

const invalid = (option: string, rule: string) =>
  new AhpError(problem("ValidationFailed", `The option "${option}" of acpAgent ${rule}.`));

export function setupFrom(options: AcpAgentOptions): Setup {
  const { provider, displayName = provider, command, args = [], env = {}, clock = systemClock } = options;
  const { hostToken = "", maxProcesses = 16 } = options;
  if (typeof command !== "string" || command.trim() === "") throw invalid("command", "must name a program");
  if (!Array.isArray(args) || args.some((arg) => typeof arg !== "string")) {
    throw invalid("args", "must be a list of strings");
  }
  if (typeof hostToken !== "string") throw invalid("hostToken", "must be a string");
  if (!(maxProcesses >= 1)) throw invalid("maxProcesses", "must be 1 or more");
  const timeout = (name: keyof AcpAgentOptions & `${string}Ms`, defaultMs: number): number => {
    const { [name]: value = defaultMs } = options;
    if (typeof value !== "number" || !(value >= 0)) throw invalid(name, "must be a number of milliseconds, 0 or more");
    return value || Number.POSITIVE_INFINITY;
  };
  const timeouts = {
    startTimeoutMs: timeout("startTimeoutMs", 60_000),
    silenceTimeoutMs: timeout("silenceTimeoutMs", 600_000),
    toolTimeoutMs: timeout("toolTimeoutMs", 3_600_000),
    cancelTimeoutMs: timeout("cancelTimeoutMs", 10_000),
    idleTimeoutMs: timeout("idleTimeoutMs", 600_000),
  };
  return { provider, displayName, command, args, env, hostToken, clock, maxProcesses, ...timeouts };
}

/** Returns a function that cancels the timer. */
export const startTimeout = (clock: Clock, timeoutMs: number, expired: () => void): (() => void) =>
  timeoutMs === Number.POSITIVE_INFINITY ? () => {} : clock.setTimer(timeoutMs, expired);
