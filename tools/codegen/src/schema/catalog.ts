import { type Definitions, definition, mapValues, type Notes, notesOf, refName, type Schema } from "../json-schema.js";
import { tagValues } from "./unions.js";

export interface ActionEntry {
  definition: string;
  channel: string;
  clientDispatchable: boolean;
}

export interface CommandEntry extends Notes {
  params: string;
  result: string | null;
}

/** What JSON Schema can't say: which definition goes with which channel, action, method and error. */
export interface Catalog {
  constants: Record<string, Notes & { value: unknown }>;
  channels: Record<string, Notes & { state: string | null }>;
  actions: Record<string, ActionEntry>;
  /** By sender. */
  commands: Record<"client" | "host", Record<string, CommandEntry>>;
  /** By sender. */
  notifications: Record<"client" | "host", Record<string, Notes & { params: string }>>;
  errors: Record<string, { code: number; data?: string }>;
}

export function buildCatalog(definitions: Definitions): Catalog {
  const table = <T>(name: string, entry: (schema: Schema) => T) =>
    mapValues(definition(definitions, name).properties ?? {}, (schema) => ({ ...notesOf(schema), ...entry(schema) }));
  const command = ({ properties }: Schema) => ({
    params: named(properties?.params),
    result: namedOrNull(properties?.result),
  });
  const notification = (schema: Schema) => ({ params: named(schema) });
  const channels = table("ChannelStateMap", (schema) => ({ state: namedOrNull(schema) }));
  return {
    constants: table("Constants", (schema) => ({ value: constantValue(schema) })),
    channels,
    actions: findActions(definitions, Object.keys(channels)),
    commands: { client: table("CommandMap", command), host: table("HostCommandMap", command) },
    notifications: {
      client: table("ClientNotificationMap", notification),
      host: table("HostNotificationMap", notification),
    },
    errors: table("ErrorMap", ({ properties }) => ({
      code: Number(properties?.code?.const),
      data: properties?.data && named(properties.data),
    })),
  };
}

/** The definitions that travel by themselves. */
export function rootsOf({ channels, commands, notifications, errors }: Catalog): string[] {
  return [
    ...Object.values(channels).map(({ state }) => state),
    ...Object.values(commands)
      .flatMap((sent) => Object.values(sent))
      .flatMap(({ params, result }) => [params, result]),
    ...Object.values(notifications)
      .flatMap((sent) => Object.values(sent))
      .map(({ params }) => params),
    ...Object.values(errors).map(({ data }) => data),
  ].filter((name) => typeof name === "string");
}

function findActions(definitions: Definitions, kinds: string[]): Record<string, ActionEntry> {
  const actions = new Map<string, ActionEntry>();
  const unionMembers = new Set(Object.values(definitions).flatMap(({ anyOf = [] }) => anyOf.map(refName)));
  for (const [name, schema] of Object.entries(definitions)) {
    const [type, ...others] = tagValues(definitions, schema, "type");
    // An action with several shapes is the union of them.
    if (typeof type !== "string" || !type.includes("/") || others.length > 0 || unionMembers.has(name)) continue;
    const channel = type.slice(0, type.indexOf("/"));
    if (!kinds.includes(channel))
      throw new Error(`${name} has the type "${type}", but no channel kind is "${channel}".`);
    const earlier = actions.get(type);
    if (earlier) throw new Error(`${earlier.definition} and ${name} both have the type "${type}".`);
    actions.set(type, { definition: name, channel, clientDispatchable: schema["x-clientDispatchable"] === true });
  }
  return Object.fromEntries([...actions].sort(([a], [b]) => (a < b ? -1 : 1)));
}

function constantValue(schema: Schema): unknown {
  if (schema.properties) return mapValues(schema.properties, constantValue);
  return schema.prefixItems?.map(constantValue) ?? schema.const;
}

export function named(schema: Schema | undefined): string {
  const name = schema && refName(schema);
  if (!name) throw new Error(`A map in types/ must refer to an exported type, not ${JSON.stringify(schema)}.`);
  return name;
}

const namedOrNull = (schema: Schema | undefined) => (schema?.type === "null" ? null : named(schema));
