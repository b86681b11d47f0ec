import type { ActionOrigin, StateAction } from "@ahp/abstractions";
import { performAutomationAction } from "../actions/automations.js";
import { refusalOf, vscodeIgnores } from "../actions/validation.js";
import type { Core } from "../core.js";
import { isCount, isString, shaped } from "../shape.js";
import { type Commands, clientOf } from "./command.js";

/** What the host does about an accepted action. The same action from the host itself sets off none of it. */
function perform(core: Core, uri: string, action: StateAction): void {
  switch (action.type) {
    case "chat/turnStarted":
      core.agent.runTurn(uri);
      break;
    case "chat/turnResume":
      core.agent.resumeTurn(uri);
      break;
    case "terminal/input":
      core.terminals.type(uri, action.data);
      break;
    case "session/activeClientRemoved":
      core.activeClients.failCalls(action.clientId, uri);
      break;
    default:
      performAutomationAction(core, action);
  }
}

export const dispatchCommands = (): Commands => ({
  dispatchAction: {
    shape: { clientSeq: isCount, action: shaped({ type: isString }) },
    run(core, { channel: uri, clientSeq, action }, connection) {
      const channel = core.channels.open(uri);
      if (!channel || (core.vscode && vscodeIgnores(channel, action))) return;
      const origin: ActionOrigin = { clientId: clientOf(connection), clientSeq };
      const rejectionReason = core.rejections.shift() ?? refusalOf(core, channel, action, origin.clientId);
      if (rejectionReason !== undefined) {
        core.log.publish({ channel: uri, action, origin, rejectionReason }, core.vscode ? undefined : origin.clientId);
        return;
      }
      if (!core.vscode || channel.kind !== "automation") core.apply(uri, action, origin);
      else if (action.type === "automation/removed") core.apply(uri, action);
      perform(core, uri, action);
    },
  },
});
