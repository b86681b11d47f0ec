import { definition, mapValues } from "../json-schema.js";
import type { Protocol } from "../schema/protocol.js";
import { docComment } from "./comments.js";
import { declaration } from "./wire-types.js";

export async function constants({ schema, catalog }: Protocol): Promise<string> {
  const errorCodes = {
    description: "The JSON-RPC error codes that the protocol names. A host may send others.",
    value: mapValues(catalog.errors, ({ code }) => code),
  };
  const declarations = Object.entries({ ...catalog.constants, ErrorCode: errorCodes }).map(async ([name, constant]) => {
    const value = `${docComment(constant)}export const ${name} = ${JSON.stringify(constant.value)} as const;\n`;
    const type = schema.$defs[name];
    return type ? `${value}\n${await declaration(name, type)}` : value;
  });
  return (await Promise.all(declarations)).join("\n");
}

export function rules({ schema, catalog }: Protocol): string {
  const cases = new Map<unknown, string[]>();
  for (const [method, { params }] of Object.entries({ ...catalog.commands.client, ...catalog.commands.host })) {
    const channel = definition(schema.$defs, params).properties?.channel?.const;
    if (channel) cases.set(channel, [...(cases.get(channel) ?? []), JSON.stringify(method)]);
  }
  const dispatchable = Object.keys(catalog.actions).filter((type) => catalog.actions[type]?.clientDispatchable);
  return `import type { ClientAction } from "./wire.js";

const CLIENT_ACTIONS = ${JSON.stringify(dispatchable)};

/** Whether the protocol lets a client send this action. False for a type that it doesn't know. */
export function isClientDispatchable(action: { type: string }): action is ClientAction {
  return CLIENT_ACTIONS.includes(action.type);
}

/** The commands for which \`fixedChannel\` has an answer. */
export type FixedChannelMethod = ${[...cases.values()].flat().join(" | ")};

/** The \`channel\` that a command always has, if there is one. */
export function fixedChannel(method: string): string | undefined {
  switch (method) {
    ${[...cases].map(([channel, methods]) => `case ${methods.join(":\ncase ")}:\nreturn ${JSON.stringify(channel)};`).join("\n")}
    default:
      return undefined;
  }
}
`;
}
