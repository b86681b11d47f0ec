import { catalogueCommands } from "./catalogue.js";
import { chatCommands } from "./chats.js";
import type { Command } from "./command.js";
import { dispatchCommands } from "./dispatch.js";
import { handshakeCommands } from "./handshake.js";
import { resourceCommands } from "./resources.js";
import { sessionCommands } from "./sessions.js";
import { subscriptionCommands } from "./subscriptions.js";
import { terminalCommands } from "./terminals.js";

let commands: ReadonlyMap<string, Command<never, unknown>> | undefined;

export function builtInCommand(method: string): Command<never, unknown> | undefined {
  commands ??= new Map(
    Object.entries({
      ...handshakeCommands(),
      ...subscriptionCommands(),
      ...dispatchCommands(),
      ...catalogueCommands(),
      ...sessionCommands(),
      ...chatCommands(),
      ...terminalCommands(),
      ...resourceCommands(),
    }),
  );
  return commands.get(method);
}
