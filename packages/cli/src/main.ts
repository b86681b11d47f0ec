import { CommanderError } from "commander";
import { type Context, untilAborted } from "./context.js";
import { ExitCode, Failure, Interrupted, SIGNAL_EXIT_CODES, unexpected, usage } from "./failure.js";
import type { Io } from "./io.js";
import { Printer } from "./output/printer.js";
import { secretsIn } from "./output/secrets.js";
import { runProgram } from "./program.js";

/** How long a command that has been stopped waits for a slow reader of its output. */
const FLUSH_GRACE_MS = 1_000;

/** Runs one command line, and gives its exit code once all output is written. */
export async function main(argv: readonly string[], io: Io): Promise<number> {
  const stopping = new AbortController();
  const { signal } = stopping;
  const stop = (reason: Failure): void => stopping.abort(reason);
  const secrets = secretsIn(argv, io.env);
  const print = new Printer(io, secrets, stop);
  const context: Context = { io, print, secrets, signal, stop };
  const flush = () => untilAborted(print.flushed(), signal, { clock: io.clock, ms: FLUSH_GRACE_MS });
  io.onSignal((name) => stop(new Interrupted(SIGNAL_EXIT_CODES[name])));

  let failure: Failure | undefined;
  let endsBySignal = false;
  try {
    ({ endsBySignal } = await runProgram(argv, context));
  } catch (error) {
    if (error instanceof CommanderError) failure = failureOfParser(error);
    else failure = error instanceof Failure ? error : (await import("./problems.js")).describeFailure(error);
  }
  await flush();
  // Whatever a command throws after it has been stopped is only an effect of that.
  if (signal.aborted && !(signal.reason instanceof Interrupted && endsBySignal)) failure = unexpected(signal.reason);
  if (failure?.message) print.error(failure.message);
  await flush();
  return failure?.exitCode ?? ExitCode.Success;
}

function failureOfParser({ code, exitCode, message }: CommanderError): Failure | undefined {
  if (exitCode === 0) return undefined;
  if (code === "commander.help") return new Failure(ExitCode.Usage);
  const cause = message
    .replace(/^error: (.)/, (_, initial: string) => initial.toUpperCase())
    // What is attached to a misspelt option may be a token.
    .replace(/^(Unknown option ')(--[^=']*(?==)|-[^-]).*'/s, "$1$2'")
    .replace(/\.?(?:\n\((.*)\))?$/, (_, suggestion?: string) => (suggestion ? `. ${suggestion}` : "."));
  return usage(`${cause} See --help.`);
}
