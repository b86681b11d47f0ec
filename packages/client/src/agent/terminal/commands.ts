import { fail, ok, type Result, type TerminalCommandPart, type TerminalState } from "@ahp/abstractions";
import { invalidOption } from "../../wire/problems.js";
import { type Follower, followUntil, type Terminal } from "./follow.js";
import { alreadyExited, noCommandDetection, outputLost } from "./problems.js";
import { scrollbackOf, unseen } from "./resume.js";
import type { CommandResult, TerminalHandle } from "./types.js";

/** A shell says that it reports commands with its first prompt, which can come after the snapshot. */
const DETECTION_WAIT_MS = 5_000;
const REMEMBERED_INPUT = 4_096;

type CommandStart = Pick<TerminalCommandPart, "commandId" | "commandLine" | "timestamp">;

const commandsOf = (state: TerminalState): TerminalCommandPart[] =>
  state.content.filter((part) => part.type === "command");

/** Ids alone may repeat. */
const keyOf = (command: CommandStart): string => `${command.timestamp} ${command.commandId}`;

/** Makes a handle's `run`. Its commands are typed one at a time, in call order. */
export function commandRunner(terminal: Terminal): TerminalHandle["run"] {
  const { channel, runtime } = terminal;
  let earlierRuns: unknown;
  let typed = "";
  channel.onEvent((event) => {
    const action = event.type === "action" ? event.envelope.action : undefined;
    if (action?.type === "terminal/input") typed = (typed + action.data).slice(-REMEMBERED_INPUT);
  });

  return (line, options = {}) => {
    if (!line.trim() || /\p{Cc}/u.test(line)) {
      return Promise.resolve(fail(invalidOption("commandLine", "one line, with no control characters")));
    }
    // Shells report a line cut short or with aliases expanded, so a command is ours unless it was typed apart from ours.
    const isOurs = ({ commandLine }: CommandStart) => line.includes(commandLine) || !typed.includes(commandLine);
    const over = new AbortController();
    const { signal } = over;
    let step: Follower | undefined;
    let mayType = false;
    const earlier = Promise.resolve(earlierRuns);

    const result = followUntil<CommandResult>(terminal, options, (resolve) => {
      const settle = (outcome: Result<CommandResult>): void => {
        over.abort();
        resolve(outcome);
      };
      const typeIfIdle = (): void => {
        const { state } = channel.confirmed.getSnapshot();
        if (!state || !mayType || step || signal.aborted || options.signal?.aborted) return;
        if (state.lifecycle?.status === "exited") settle(fail(alreadyExited()));
        else if (state.supportsCommandDetection && commandsOf(state).at(-1)?.isComplete !== false) {
          const command = trackCommand(state, isOurs, settle);
          step = command;
          void channel.dispatch({ type: "terminal/input", data: `${line}\r` }, { signal }).then((sent) => {
            if (!sent.ok && !command.started()) settle(sent);
          });
        }
      };
      const stopTimer = runtime.clock.setTimer(DETECTION_WAIT_MS, () => {
        if (!channel.confirmed.getSnapshot().state?.supportsCommandDetection) settle(fail(noCommandDetection()));
      });
      const stopWaiting = channel.confirmed.subscribe(typeIfIdle);
      signal.addEventListener("abort", () => {
        stopTimer();
        stopWaiting();
      });
      void earlier.then(() => {
        mayType = true;
        typeIfIdle();
      });
      return { snapshot: (state) => step?.snapshot(state), action: (action) => step?.action(action) };
    }).finally(() => over.abort());
    earlierRuns = earlier.then(() => result).then(() => {});
    return result;
  };
}

/** Collects the first command of ours that is not in `before`. */
function trackCommand(
  before: TerminalState,
  isOurs: (command: CommandStart) => boolean,
  settle: (result: Result<CommandResult>) => void,
): Follower & { started(): boolean } {
  const known = new Set(commandsOf(before).map(keyOf));
  let command: CommandStart | undefined;
  let output = "";
  const finish = ({ exitCode }: { exitCode?: number }): void =>
    settle(command ? ok({ output, exitCode }) : fail(alreadyExited()));
  return {
    started: () => !!command,
    action(action) {
      if (action.type === "terminal/exited") finish(action);
      else if (action.type === "terminal/commandExecuted" && !command && isOurs(action)) command = action;
      else if (action.type === "terminal/data" && command) output += action.data ?? "";
      else if (action.type === "terminal/commandFinished" && action.commandId === command?.commandId) finish(action);
    },
    snapshot(state) {
      const part = commandsOf(state).find((other) =>
        command ? keyOf(other) === keyOf(command) : !known.has(keyOf(other)) && isOurs(other),
      );
      // Until the command has printed something, only what came before it shows that its start was not trimmed.
      const intact = output || unseen(scrollbackOf(before), scrollbackOf(state)) !== undefined;
      const rest = part ? unseen(output, part.output) : command ? undefined : "";
      if (!intact || rest === undefined) return settle(fail(outputLost()));
      command ??= part;
      output += rest;
      if (part?.isComplete) finish(part);
      else if (state.lifecycle?.status === "exited") finish(state.lifecycle);
    },
  };
}
