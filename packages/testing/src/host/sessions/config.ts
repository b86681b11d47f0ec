import type { ChatConfigState, SessionConfigSchema, SessionConfigState } from "@ahp/abstractions";
import { knownValues } from "@ahp/host/internal/rules";
import type { Environment } from "../environment.js";

type Values = Record<string, unknown>;
type Property = SessionConfigSchema["properties"][string];

const allows = ({ enum: choices, enumDynamic }: Property, value: unknown) =>
  !choices || enumDynamic === true || choices.some((choice) => choice === value);

/** Fills in defaults. A value that is not among its setting's choices gives way to the default without a word. */
export function resolveConfig({ options }: Environment, given: Values = {}): SessionConfigState {
  const { sessionConfig: schema = { type: "object", properties: {} } } = options;
  const values = { ...given };
  for (const [name, property] of Object.entries(schema.properties)) {
    if (values[name] === undefined || !allows(property, values[name])) values[name] = property.default;
  }
  return { schema, values };
}

/** Names the first value that is not among its setting's choices. */
export function configFault({ options }: Environment, given: Values = {}): string | undefined {
  const wrong = Object.entries(options.sessionConfig?.properties ?? {}).find(
    ([name, property]) => given[name] !== undefined && !allows(property, given[name]),
  );
  return wrong && `The setting "${wrong[0]}" must be one of: ${wrong[1].enum?.join(", ")}.`;
}

/** A new chat's own settings: those of its session that may differ by chat, as they are now. */
export function chatConfigOf(
  { modern, options }: Environment,
  session: SessionConfigState | undefined,
): ChatConfigState | undefined {
  if (!modern || !options.sessionConfig || !session) return undefined;
  return { values: knownValues(session.schema, session.values, ({ chatMutable }) => chatMutable) };
}
