import { fail, type Result, type TerminalState } from "@ahp/abstractions";
import { deadline, onAbort } from "../support/deadline.js";
import { invalidOption } from "../support/problems.js";
import { followUntil, type Terminal } from "./follow.js";
import { alreadyExited, neverStarted, noCommandDetection } from "./problems.js";
import { type CommandStart, commandsOf, type Tracker, trackCommand } from "./track-command.js";
import type { CommandOptions, CommandResult, TerminalHandle } from "./types.js";

/** A shell says that it reports commands with its first prompt, which can come after the snapshot. */
const DETECTION_WAIT_MS = 5_000;
const REMEMBERED_INPUT = 4_096;

interface Command {
  readonly line: string;
  /** Resolves when the commands before it are over. */
  readonly turn: Promise<void>;
  isOurs(command: CommandStart): boolean;
}

const isIdle = (state: TerminalState): boolean => commandsOf(state).at(-1)?.isComplete !== false;

/** Makes a handle's `run`. Its commands are typed one at a time, in call order. */
export function commandRunner(terminal: Terminal): TerminalHandle["run"] {
  let turn = Promise.resolve();
  let typed = "";
  terminal.channel.onEvent((event) => {
    const action = event.type === "action" ? event.envelope.action : undefined;
    if (action?.type === "terminal/input") typed = (typed + action.data).slice(-REMEMBERED_INPUT);
  });
  return async (line, options = {}) => {
    if (!line.trim() || /\p{Cc}/u.test(line)) {
      return fail(invalidOption("commandLine", "one line, with no control characters"));
    }
    // A shell may report a line cut short or with aliases expanded, so only one that was typed separately is ruled out.
    const isOurs = ({ commandLine }: CommandStart) => line.includes(commandLine) || !typed.includes(commandLine);
    const result = run(terminal, { line, turn, isOurs }, options);
    turn = turn.then(async () => void (await result));
    return result;
  };
}

function run(terminal: Terminal, command: Command, options: CommandOptions): Promise<Result<CommandResult>> {
  const { channel, context } = terminal;
  const { getSnapshot, subscribe } = channel.confirmed;
  return followUntil(terminal, options, (settle, signal) => {
    let tracker: Tracker | undefined;
    const after = (ms: number, check: () => void): void => {
      if (!signal.aborted) onAbort(signal, deadline(context.clock, ms, undefined, check));
    };
    const expectStart = (): void =>
      after(context.limits.requestTimeoutMs, () => {
        const synced = getSnapshot();
        if (tracker?.started()) return;
        if (synced.status === "live" && isIdle(synced.state)) settle(fail(neverStarted()));
        else expectStart();
      });
    const typeIfIdle = async (): Promise<void> => {
      const synced = getSnapshot();
      // A shell that was idle before an outage may be running somebody else's command by now.
      const state = tracker || signal.aborted || synced.status !== "live" ? undefined : synced.state;
      if (state?.lifecycle?.status === "exited") settle(fail(alreadyExited()));
      else if (state?.supportsCommandDetection && isIdle(state)) {
        tracker = trackCommand(state, command.isOurs, settle);
        const sent = await channel.dispatch({ type: "terminal/input", data: `${command.line}\r` }, { signal });
        if (sent.ok) expectStart();
        else if (!tracker.started()) settle(sent);
      }
    };
    after(DETECTION_WAIT_MS, () => getSnapshot().state?.supportsCommandDetection || settle(fail(noCommandDetection())));
    void command.turn.then(async () => {
      const live = await channel.ready({ signal });
      if (!live.ok) settle(live);
      if (!signal.aborted) onAbort(signal, subscribe(typeIfIdle));
      return typeIfIdle();
    });
    return { snapshot: (state) => tracker?.snapshot(state), action: (action) => tracker?.action(action) };
  });
}
