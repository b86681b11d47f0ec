export { createTerminal, openTerminal } from "./open.js";
export type { CommandOptions, CommandResult, CreateTerminalOptions, TerminalHandle } from "./types.js";
