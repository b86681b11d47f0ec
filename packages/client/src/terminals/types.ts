import type { CreateTerminalParams, Result, Store, TerminalState } from "@ahp/abstractions";
import type { Channel } from "../channels/types.js";
import type { StreamOptions, WaitOptions } from "../support/options.js";
import type { EventStream, Synced } from "../support/types.js";

/** `claim` defaults to this client. `cwd` is a URI. */
export interface CreateTerminalOptions extends Partial<Omit<CreateTerminalParams, "channel">>, WaitOptions {
  /** Default: `ahp-terminal:/` and a random id. */
  uri?: string;
}

/** Giving up only ends the wait: the process goes on. */
export interface CommandOptions {
  signal?: AbortSignal;
  /** Default: none, since a process may run for hours. */
  timeoutMs?: number;
}

export interface CommandResult {
  /** As the terminal printed it, with `\r\n` line ends and any escape sequences. */
  readonly output: string;
  /** Absent if the shell gave none. */
  readonly exitCode?: number;
}

/** A terminal on the host. Disposing only releases it. */
export interface TerminalHandle extends Store<Synced<TerminalState>>, Disposable, AsyncDisposable {
  readonly uri: string;
  /** The lease that this handle holds, for its events and its confirmed state. */
  readonly channel: Channel<"terminal">;
  /** For the actions that have no method here: claiming, clearing and renaming. */
  readonly dispatch: Channel<"terminal">["dispatch"];
  /** Types into the terminal, at most once. Enter is `\r`. */
  write(data: string, options?: WaitOptions): Promise<Result<void>>;
  resize(cols: number, rows: number, options?: WaitOptions): Promise<Result<void>>;
  /**
   * The scrollback, then all later output, across reconnects. It finishes when the process exits or this handle is
   * released or deleted. It throws if output may have been lost, or the terminal was.
   */
  output(options?: StreamOptions): EventStream<string>;
  /** Types one line when the shell is idle, and waits for that command to end. A non-zero exit code is a success. */
  run(commandLine: string, options?: CommandOptions): Promise<Result<CommandResult>>;
  /** Waits for the terminal's own process to end. */
  waitForExit(options?: CommandOptions): Promise<Result<{ readonly exitCode?: number }>>;
  /** Kills the process, removes the terminal from the host and releases this handle. */
  delete(options?: WaitOptions): Promise<Result<void>>;
  /** Leaves the terminal running. Releasing twice is harmless. */
  release(): void;
}
