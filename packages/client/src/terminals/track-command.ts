import { fail, ok, type Result, type TerminalState } from "@ahp/abstractions";
import type { Follower } from "./follow.js";
import { alreadyExited, outputLost, outputTooLarge } from "./problems.js";
import { unseen } from "./resume.js";
import { type CommandStart, commandsOf, exitCodeOf, exitOf, keyOf, scrollbackOf, textOf } from "./state.js";
import type { TypedLine } from "./typed-lines.js";
import type { CommandResult } from "./types.js";

/** A string that is built piece by piece keeps a link for each, which can outweigh short pieces many times over. */
const PIECES_PER_BLOCK = 1_024;

interface Tracking {
  readonly line: TypedLine;
  /** The state in which the line was typed. */
  readonly before: TerminalState;
  readonly maxOutputBytes: number;
}

/** Collects the output of the command that `line` starts, and settles when it ends. */
export function trackCommand(
  { line, before, maxOutputBytes }: Tracking,
  settle: (result: Result<CommandResult>) => void,
): Follower {
  let command: CommandStart | undefined;
  let blocks = "";
  let pieces: string[] = [];
  let length = 0;

  const output = (): string => {
    blocks += pieces.join("");
    pieces = [];
    return blocks;
  };
  const append = (text: string): void => {
    length += text.length;
    if (length > maxOutputBytes) settle(fail(outputTooLarge(maxOutputBytes)));
    else if (pieces.push(text) >= PIECES_PER_BLOCK) output();
  };
  const finish = (end: { exitCode?: unknown }): void =>
    settle(command ? ok({ output: output(), exitCode: exitCodeOf(end) }) : fail(alreadyExited()));
  const isOurs = (other: CommandStart): boolean => keyOf(other) === line.startedAs;

  return {
    action(action) {
      if (action.type === "terminal/exited") finish(action);
      else if (action.type === "terminal/commandExecuted" && !command && isOurs(action)) command = action;
      else if (action.type === "terminal/data" && command) append(textOf(action.data));
      else if (action.type === "terminal/commandFinished" && command && action.commandId === command.commandId) {
        finish(action);
      }
    },
    snapshot(state) {
      const part = commandsOf(state).filter(isOurs).at(-1);
      // Until the command has printed something, only what came before it shows that its start was not trimmed.
      const isIntact = length > 0 || unseen(scrollbackOf(before), scrollbackOf(state)) !== undefined;
      const rest = part ? unseen(output(), textOf(part.output)) : command ? undefined : "";
      if (!isIntact || rest === undefined) return settle(fail(outputLost()));
      command ??= part;
      append(rest);
      const end = part?.isComplete ? part : exitOf(state);
      if (end) finish(end);
    },
  };
}
