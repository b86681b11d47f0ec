import { type ClientAction, isClientDispatchable, type StateAction } from "@ahp/abstractions";
import { chatRefusal, configRefusal, maySend, sessionRefusal } from "@ahp/host/internal/rules";
import { messageOf } from "../../message-of.js";
import type { Automations } from "../automations/automations.js";
import type { Changesets } from "../changes/changesets.js";
import type { Environment } from "../environment.js";
import type { Providers } from "../providers.js";
import type { Sessions } from "../sessions/sessions.js";
import { faultIn } from "../shape.js";
import { type Channel, reduce } from "../state/channel.js";
import type { Channels } from "../state/channels.js";
import { translationFor } from "../versions.js";
import type { Client } from "../wire/client.js";
import { payloadShapeOf, shapeOf } from "./shapes.js";

export interface RuleNeeds {
  readonly env: Environment;
  readonly channels: Channels;
  readonly sessions: Sessions;
  readonly providers: Providers;
  readonly automations: Automations;
  readonly changesets: Changesets;
}

const belongsTo = ({ kind }: Channel, { type }: StateAction) => type.startsWith(`${kind}/`);

/** VS Code renames a chat when its session's action for that is sent on the chat's own channel. */
const renamesChat = ({ kind }: Channel, { type }: StateAction): boolean =>
  kind === "chat" && type === "session/titleChanged";

/** The actions to which VS Code gives no answer at all. */
export const vscodeIgnores = (channel: Channel, action: StateAction): boolean =>
  !(belongsTo(channel, action) || renamesChat(channel, action)) ||
  (channel.kind === "root" && action.type !== "root/configChanged");

/** Why the host won't take a client's action, or `undefined` if it will. */
export function refusalOf(needs: RuleNeeds, channel: Channel, action: StateAction, client: Client): string | undefined {
  try {
    const refusal = needs.env.vscode
      ? vscodeRefusal(needs, channel, action)
      : specRefusal(needs, channel, action, client);
    if (refusal === undefined) reduce(needs.env, channel, action);
    return refusal;
  } catch (error) {
    return `The action can't be applied: ${messageOf(error)}`;
  }
}

function specRefusal(needs: RuleNeeds, channel: Channel, action: StateAction, client: Client): string | undefined {
  const { type } = action;
  if (!isClientDispatchable(action)) return `A client may not send ${type}.`;
  const dialect = translationFor(needs.env, client.version);
  if (dialect && !maySend(dialect, type)) return `Version ${client.version} has no action ${type}.`;
  if (!belongsTo(channel, action)) return `${type} is no action of a ${channel.kind} channel.`;
  return faultIn(action, shapeOf(action)) ?? ruleRefusal(needs, channel, action, client);
}

function refusalOnChat(
  { channels, sessions }: RuleNeeds,
  uri: string,
  action: ClientAction,
  clientId: string,
): string | undefined {
  const chat = channels.require("chat", uri);
  const session = channels.state("session", sessions.ownerOf(uri) ?? "");
  if (action.type === "chat/configChanged" && chat.config && session?.config) {
    const { schema } = session.config;
    return Object.keys(schema.properties).length > 0
      ? configRefusal(schema, chat.config.values, action, "chatMutable")
      : undefined;
  }
  const turnsOf = (other: string) => channels.state("chat", other)?.turns;
  return chatRefusal(chat, action, { clientId, sessionDirectories: session?.workingDirectories, turnsOf });
}

function ruleRefusal(
  needs: RuleNeeds,
  { uri, kind }: Channel,
  action: ClientAction,
  { clientId }: Client,
): string | undefined {
  const { channels, providers, automations } = needs;
  if (kind === "chat") return refusalOnChat(needs, uri, action, clientId);
  if (kind === "session") {
    const agent = providers.find(channels.require("session", uri).provider);
    return sessionRefusal(action, { clientId, multipleDirectories: !!agent?.capabilities?.multipleWorkingDirectories });
  }
  switch (action.type) {
    case "terminal/input":
      return channels.require("terminal", uri).lifecycle.status === "exited" ? "The terminal has exited." : undefined;
    default:
      return automations.refusalOf(uri, action);
  }
}

/** VS Code checks little: it takes unknown actions, and those that only a host should send. */
function vscodeRefusal(needs: RuleNeeds, channel: Channel, action: StateAction): string | undefined {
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
      return refusalOnChat(needs, channel.uri, action, "");
    default:
      return needs.changesets.refusalOf(channel.uri, action) ?? needs.automations.refusalOf(channel.uri, action);
  }
}
