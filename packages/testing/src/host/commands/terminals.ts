import type { Environment } from "../environment.js";
import { isClaim, isCount, isName, isString, optional } from "../shape.js";
import type { Channels } from "../state/channels.js";
import type { Terminals } from "../terminals/terminals.js";
import type { Commands } from "./command.js";

interface Needs {
  readonly env: Environment;
  readonly channels: Channels;
  readonly terminals: Terminals;
}

export const terminalCommands = ({ env, channels, terminals }: Needs): Commands => ({
  createTerminal: {
    shape: {
      channel: isName,
      claim: isClaim,
      name: optional(isString),
      cwd: optional(isString),
      cols: optional(isCount),
      rows: optional(isCount),
    },
    run(params) {
      terminals.create(params);
      return null;
    },
  },

  disposeTerminal: {
    run({ channel }) {
      if (!env.vscode) channels.require("terminal", channel);
      terminals.dispose(channel);
      return null;
    },
  },
});
