import { isClaim, isCount, isName, isString, optional } from "../shape.js";
import type { Commands } from "./command.js";

export const terminalCommands = (): Commands => ({
  createTerminal: {
    shape: {
      channel: isName,
      claim: isClaim,
      name: optional(isString),
      cwd: optional(isString),
      cols: optional(isCount),
      rows: optional(isCount),
    },
    run(core, params) {
      core.terminals.create(params);
      return null;
    },
  },

  disposeTerminal: {
    run(core, { channel }) {
      if (!core.vscode) core.channels.require("terminal", channel);
      core.terminals.dispose(channel);
      return null;
    },
  },
});
