export { createTerminal } from "./create.js";
export { openTerminal } from "./open.js";
export type { CommandOptions, CommandResult, CreateTerminalOptions, TerminalHandle } from "./types.js";
