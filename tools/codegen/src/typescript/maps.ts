import type { Notes } from "../json-schema.js";
import type { ActionEntry, Catalog, CommandEntry } from "../schema/catalog.js";
import { docComment } from "./comments.js";

const IMPORT = 'import type * as wire from "./wire.js";\n';
const AUGMENTABLE = "Augment it to add your own.";

const wire = (name: string) => `wire.${name}`;
const union = (members: string[]) => members.join(" | ") || "never";

function table<T extends Notes>(
  name: string,
  description: string,
  rows: Record<string, T>,
  type: (row: T, key: string) => string,
) {
  const members = Object.entries(rows).map(
    ([key, row]) => `${docComment(row)}${JSON.stringify(key)}: ${type(row, key)};`,
  );
  return `${docComment({ description })}export interface ${name} {\n${members.join("\n")}\n}\n`;
}

export function methodMaps({ commands, notifications }: Catalog): string {
  const command = ({ params, result }: CommandEntry) =>
    `{ params: ${wire(params)}; result: ${result && wire(result)} }`;
  const notification = ({ params }: { params: string }) => wire(params);
  return [
    IMPORT,
    table("CommandMap", `The requests that a client may send. ${AUGMENTABLE}`, commands.client, command),
    table("HostCommandMap", `The requests that a host may send. ${AUGMENTABLE}`, commands.host, command),
    table(
      "ClientNotificationMap",
      `The notifications that a client may send. ${AUGMENTABLE}`,
      notifications.client,
      notification,
    ),
    table(
      "HostNotificationMap",
      `The notifications that a host may send. ${AUGMENTABLE}`,
      notifications.host,
      notification,
    ),
  ].join("\n");
}

export function channelMaps({ channels, actions }: Catalog): string {
  const stateful = Object.entries(channels).filter(([, { state }]) => state);
  const unionName = (kind: string) => `${kind.replace(/^./, (initial) => initial.toUpperCase())}Action`;
  const actionsOf = (kind: string, wanted: (action: ActionEntry) => boolean) =>
    union(
      Object.values(actions)
        .filter((action) => action.channel === kind && wanted(action))
        .map((action) => wire(action.definition)),
    );
  return [
    IMPORT,
    "export type ChannelKind = keyof ChannelStateMap;\n",
    "/** The kinds of channel that have a snapshot and a reducer. */",
    `export type StatefulChannelKind = ${union(stateful.map(([kind]) => JSON.stringify(kind)))};\n`,
    ...stateful.map(
      ([kind, notes]) => `${docComment(notes)}export type ${unionName(kind)} = ${actionsOf(kind, () => true)};\n`,
    ),
    table("ChannelStateMap", "The state of each kind of channel.", channels, ({ state }) =>
      state ? wire(state) : "undefined",
    ),
    table("ChannelActionMap", "The actions of each kind of channel.", channels, ({ state }, kind) =>
      state ? unionName(kind) : "never",
    ),
    table("ClientActionMap", "The actions that a client may dispatch on each kind of channel.", channels, (_, kind) =>
      actionsOf(kind, (action) => action.clientDispatchable),
    ),
  ].join("\n");
}
