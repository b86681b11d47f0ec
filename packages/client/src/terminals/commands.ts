import { fail, type Result, type TerminalState } from "@ahp/abstractions";
import { deadline, onAbort } from "../support/deadline.js";
import { ownTimeoutMs } from "../support/limits.js";
import { invalidOption, tooMuchUnsent } from "../support/problems.js";
import { type Transfers, transfersOf } from "../support/transfers.js";
import { type Follower, followUntil, type Terminal } from "./follow.js";
import { alreadyExited, neverStarted, noCommandDetection } from "./problems.js";
import { shellOf } from "./shell.js";
import { exitOf, isIdle } from "./state.js";
import { trackCommand } from "./track-command.js";
import type { TypedLine, TypedLines } from "./typed-lines.js";
import type { CommandOptions, CommandResult, TerminalHandle } from "./types.js";

/** A shell says that it reports commands with its first prompt, which can come after the snapshot. */
const DETECTION_WAIT_MS = 5_000;
/** Input changes no state, so a run that waits for an earlier line looks again this often. */
const RECHECK_MS = 250;

interface Command {
  readonly text: string;
  /** Resolves when the runs before it have settled. */
  readonly earlierRuns: Promise<unknown>;
  readonly lines: TypedLines;
}

/** Makes a handle's `run`. Commands are typed one at a time, in call order. */
export function commandRunner(terminal: Terminal): TerminalHandle["run"] {
  const { channel, context } = terminal;
  const shell = shellOf(context, channel.uri);
  const stateNow = () => channel.confirmed.getSnapshot().state;
  // This listener is the handle's first, so a command is attributed before any run asks whose it is.
  channel.onEvent((event) => shell.lines.observe(event, stateNow));
  shell.lines.join(stateNow());

  return async (text, options = {}) => {
    if (!text.trim() || /\p{Cc}/u.test(text)) {
      return fail(invalidOption("commandLine", "one line, with no control characters"));
    }
    const { maxUnsentFrames, maxUnsentBytes } = context.limits;
    const isFull = shell.waitingRuns >= maxUnsentFrames || shell.waitingBytes + text.length > maxUnsentBytes;
    if (shell.waitingRuns && isFull) return fail(tooMuchUnsent());
    shell.waitingRuns++;
    shell.waitingBytes += text.length;
    const result = run(terminal, { text, earlierRuns: shell.lastRun, lines: shell.lines }, options);
    shell.lastRun = shell.lastRun.then(async () => void (await result));
    const outcome = await result;
    shell.waitingRuns--;
    shell.waitingBytes -= text.length;
    return outcome;
  };
}

function run(terminal: Terminal, command: Command, options: CommandOptions): Promise<Result<CommandResult>> {
  const { channel, context } = terminal;
  const { text, lines } = command;
  const { getSnapshot, subscribe } = channel.confirmed;
  return followUntil(terminal, options, (settle, signal) => {
    let tracker: Follower | undefined;
    let cancelTimer = (): void => {};
    onAbort(signal, () => cancelTimer());
    /** Sets this run's one timer. */
    const after = (ms: number, check: () => void, transfers?: Transfers): void => {
      cancelTimer();
      if (!signal.aborted) cancelTimer = deadline(context.clock, ms, undefined, check, transfers);
    };

    const expectStart = (line: TypedLine): void => {
      const check = (): void => {
        const synced = getSnapshot();
        if (line.startedAs !== undefined) return;
        if (synced.status !== "live" || !isIdle(synced.state)) expectStart(line);
        else {
          lines.forget(line);
          settle(fail(neverStarted()));
        }
      };
      after(ownTimeoutMs(context.limits), check, transfersOf(context));
    };

    const type = async (before: TerminalState): Promise<void> => {
      const line = lines.expect(text);
      tracker = trackCommand({ line, before, maxOutputBytes: context.limits.eventCapacityBytes }, settle);
      const sent = await channel.dispatch({ type: "terminal/input", data: `${text}\r` }, { signal });
      if (sent.ok) return expectStart(line);
      const { code, sent: hasLeft } = sent.problem;
      if (code === "OutcomeUnknown") line.isAtPrompt = false;
      else if (!hasLeft || code === "PolicyRejected") lines.forget(line);
      if (line.startedAs === undefined) settle(sent);
    };

    const typeIfIdle = (): void => {
      const synced = getSnapshot();
      // A shell that was idle before an outage may be running somebody else's command by now.
      const state = tracker || signal.aborted || synced.status !== "live" ? undefined : synced.state;
      if (exitOf(state)) settle(fail(alreadyExited()));
      else if (state?.supportsCommandDetection && isIdle(state)) {
        const delayMs = lines.delayBefore(text);
        if (delayMs > 0) after(Math.min(delayMs, RECHECK_MS), typeIfIdle);
        else void type(state);
      }
    };

    const checkDetection = (): void => {
      if (!getSnapshot().state?.supportsCommandDetection) settle(fail(noCommandDetection()));
    };
    after(DETECTION_WAIT_MS, checkDetection, transfersOf(context));
    void command.earlierRuns.then(async () => {
      const live = await channel.ready({ signal });
      if (!live.ok) settle(live);
      if (!signal.aborted) onAbort(signal, subscribe(typeIfIdle));
      typeIfIdle();
    });
    return { snapshot: (state) => tracker?.snapshot(state), action: (action) => tracker?.action(action) };
  });
}
