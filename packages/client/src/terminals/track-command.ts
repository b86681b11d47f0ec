import { fail, ok, type Result, type TerminalCommandPart, type TerminalState } from "@ahp/abstractions";
import type { Follower } from "./follow.js";
import { alreadyExited, outputLost } from "./problems.js";
import { scrollbackOf, unseen } from "./resume.js";
import type { CommandResult } from "./types.js";

export type CommandStart = Pick<TerminalCommandPart, "commandId" | "commandLine" | "timestamp">;

export interface Tracker extends Follower {
  started(): boolean;
}

export const commandsOf = (state: TerminalState): TerminalCommandPart[] =>
  state.content.filter((part) => part.type === "command");

/** Ids alone may repeat. */
const keyOf = (command: CommandStart): string => `${command.timestamp} ${command.commandId}`;

/** Collects the first command of ours that is not in `before`. */
export function trackCommand(
  before: TerminalState,
  isOurs: (command: CommandStart) => boolean,
  settle: (result: Result<CommandResult>) => void,
): Tracker {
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
