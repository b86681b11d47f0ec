import type { SessionConfigPropertySchema, SessionConfigSchema } from "@ahp/abstractions";
import type { Refusal } from "./admission.js";
import { isSameJson } from "./consequences.js";

type Values = Record<string, unknown>;

const propertyOf = ({ properties }: SessionConfigSchema, key: string): SessionConfigPropertySchema | undefined =>
  Object.hasOwn(properties, key) ? properties[key] : undefined;

function valueRefusal(key: string, property: SessionConfigPropertySchema, value: unknown): Refusal {
  const type = Array.isArray(value) ? "array" : value === null ? "null" : typeof value;
  if (property.enum && !property.enumDynamic) {
    const allowed = property.enum.map((one) => JSON.stringify(one)).join(", ");
    return property.enum.some((one) => one === value) ? undefined : `The setting "${key}" must be one of ${allowed}.`;
  }
  return type === property.type ? undefined : `The setting "${key}" must be of type ${property.type}.`;
}

/** The values for which the schema has a key, of those that `wanted` picks. */
export const knownValues = (
  schema: SessionConfigSchema,
  values: Values,
  wanted: (property: SessionConfigPropertySchema) => boolean | undefined = () => true,
): Values =>
  Object.fromEntries(
    Object.entries(values).filter(([key, value]) => {
      const property = propertyOf(schema, key);
      return property && value !== undefined && wanted(property);
    }),
  );

const defaultValues = ({ properties }: SessionConfigSchema): Values =>
  Object.fromEntries(
    Object.entries(properties).flatMap(([key, property]) =>
      property.default === undefined ? [] : [[key, property.default]],
    ),
  );

/**
 * A new session's settings, and what is wrong with those that were given. Keys that the schema lacks are dropped, since
 * VS Code sends its own to every host.
 */
export function initialValues(schema: SessionConfigSchema, given: Values = {}): { values: Values; refusal: Refusal } {
  const values = defaultValues(schema);
  let refusal: Refusal;
  for (const [key, property] of Object.entries(schema.properties)) {
    if (!Object.hasOwn(given, key) || property.readOnly) continue;
    const fault = valueRefusal(key, property, given[key]);
    if (fault) refusal ??= fault;
    else values[key] = given[key];
  }
  const missing = schema.required?.find((key) => values[key] === undefined);
  return { values, refusal: refusal ?? (missing && `The setting "${missing}" is required.`) };
}

/** A schema for settings that no agent has described. A value that is not text, a number or a switch will not fit it. */
export function schemaFitting(values: Values): SessionConfigSchema {
  const properties = Object.entries(values).map(([title, value]): [string, SessionConfigPropertySchema] => {
    const type = typeof value === "boolean" ? "boolean" : typeof value === "number" ? "number" : "string";
    return [title, { type, title, sessionMutable: true, chatMutable: true }];
  });
  return { type: "object", properties: Object.fromEntries(properties) };
}

/** Whether a client may make this change. A value that stays the same is always allowed. */
export function configRefusal(
  schema: SessionConfigSchema,
  current: Values,
  change: { readonly config: Values; readonly replace?: boolean },
  mutable: "sessionMutable" | "chatMutable",
): Refusal {
  const next = { ...(change.replace ? {} : current), ...change.config };
  for (const key of new Set([...Object.keys(current), ...Object.keys(next)])) {
    if (isSameJson(current[key], next[key])) continue;
    const property = propertyOf(schema, key);
    if (!property) return `There is no setting "${key}".`;
    if (!property[mutable] || property.readOnly) return `The setting "${key}" can't be changed here.`;
    const fault = Object.hasOwn(next, key) ? valueRefusal(key, property, next[key]) : undefined;
    if (fault) return fault;
  }
  return undefined;
}

/** The settings in force in a chat: its own where they may differ by chat, and otherwise its session's. */
export const effectiveValues = (schema: SessionConfigSchema, session: Values, chat: Values): Values => ({
  ...defaultValues(schema),
  ...knownValues(schema, session, ({ chatMutable }) => !chatMutable),
  ...knownValues(schema, chat, ({ chatMutable }) => chatMutable),
});
