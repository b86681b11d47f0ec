import { type ClientAction, isClientDispatchable, type StateAction } from "@ahp/abstractions";
import { messageOf } from "../../message-of.js";
import { type Channel, reduce } from "../channels.js";
import type { Core } from "../core.js";
import { faultIn } from "../shape.js";
import { automationRefusal } from "./automations.js";
import { chatRefusal } from "./chat-rules.js";
import { payloadShapeOf, shapeOf } from "./shapes.js";

const belongsTo = ({ kind }: Channel, { type }: StateAction) => type.startsWith(`${kind}/`);

/** The actions to which VS Code gives no answer at all. */
export const vscodeIgnores = (channel: Channel, action: StateAction): boolean =>
  !belongsTo(channel, action) || (channel.kind === "root" && action.type !== "root/configChanged");

/** Why the host won't take a client's action, or `undefined` if it will. */
export function refusalOf(core: Core, channel: Channel, action: StateAction, clientId: string): string | undefined {
  try {
    const refusal = core.vscode ? vscodeRefusal(core, channel, action) : specRefusal(core, channel, action, clientId);
    if (refusal === undefined) reduce(channel, action);
    return refusal;
  } catch (error) {
    return `The action can't be applied: ${messageOf(error)}`;
  }
}

function specRefusal(core: Core, channel: Channel, action: StateAction, clientId: string): string | undefined {
  const { type } = action;
  if (!isClientDispatchable(action)) return `A client may not send ${type}.`;
  if (!belongsTo(channel, action)) return `${type} is no action of a ${channel.kind} channel.`;
  return faultIn(action, shapeOf(action)) ?? ruleRefusal(core, channel, action, clientId);
}

function ruleRefusal(core: Core, { uri, kind }: Channel, action: ClientAction, clientId: string): string | undefined {
  switch (action.type) {
    case "session/activeClientSet":
      return action.activeClient.clientId === clientId ? undefined : "A client may set only its own entry.";
    case "session/workingDirectorySet":
    case "session/workingDirectoryRemoved":
    case "session/workingDirectoryReplaced": {
      const agent = core.providers.find(core.channels.require("session", uri).provider);
      return agent?.capabilities?.multipleWorkingDirectories ? undefined : "This agent's working directory is fixed.";
    }
    case "terminal/input":
      return core.channels.require("terminal", uri).lifecycle.status === "exited"
        ? "The terminal has exited."
        : undefined;
    default:
      return kind === "chat" ? chatRefusal(core, uri, action, clientId) : automationRefusal(core, action);
  }
}

/** VS Code checks little: it takes unknown actions, and those that only a host should send. */
function vscodeRefusal(core: Core, channel: Channel, action: StateAction): string | undefined {
  const { type } = action;
  if (!isClientDispatchable(action)) return faultIn(action, payloadShapeOf(type));
  if (type === "session/titleChanged") return undefined;
  const fault = faultIn(action, shapeOf(action));
  if (fault) return fault;
  switch (action.type) {
    case "chat/workingDirectorySet":
    case "chat/workingDirectoryRemoved":
    case "session/workingDirectoryReplaced":
      return `This host doesn't support ${action.type}.`;
    case "chat/turnResume":
      return chatRefusal(core, channel.uri, action, "");
    default:
      return automationRefusal(core, action);
  }
}
