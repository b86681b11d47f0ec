import type { TerminalCommandPart, TerminalContentPart, TerminalState } from "@ahp/abstractions";
import { objectsIn } from "../support/plain-data.js";

// State comes from the host unchecked, so the handle reads it only through these, which take any value.

export type CommandStart = Pick<TerminalCommandPart, "commandId" | "commandLine" | "timestamp">;

export const textOf = (value: unknown): string => (typeof value === "string" ? value : "");

export const exitCodeOf = ({ exitCode }: { exitCode?: unknown }): number | undefined =>
  typeof exitCode === "number" ? exitCode : undefined;

const partsOf = (state?: TerminalState): TerminalContentPart[] => objectsIn(state?.content);

export const commandsOf = (state?: TerminalState): TerminalCommandPart[] =>
  partsOf(state).filter((part) => part.type === "command");

export const scrollbackOf = (state: TerminalState): string =>
  partsOf(state)
    .map((part) => textOf(part.type === "command" ? part.output : part.value))
    .join("");

export const isIdle = (state?: TerminalState): boolean => commandsOf(state).at(-1)?.isComplete !== false;

/** How the terminal's own process ended, if it has. */
export const exitOf = (state?: TerminalState): { exitCode?: number } | undefined =>
  state?.lifecycle?.status === "exited" ? { exitCode: exitCodeOf(state.lifecycle) } : undefined;

/** Tells one command from another. Ids alone may repeat. */
export const keyOf = ({ timestamp, commandId }: CommandStart): string =>
  [timestamp, commandId].map((part) => (typeof part === "object" ? "" : part)).join(" ");
