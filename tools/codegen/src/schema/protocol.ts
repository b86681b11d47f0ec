import { type Definitions, definition, mapValues, reachable, refTo, type Schema, transform } from "../json-schema.js";
import { type ActionEntry, buildCatalog, type Catalog, rootsOf } from "./catalog.js";
import { relaxHostCommands } from "./host-commands.js";
import { expressUnion, implies, when } from "./unions.js";

/** The contents of schema/. */
export interface Protocol {
  schema: Schema & { $schema: string; $id: string; title: string; $defs: Definitions };
  catalog: Catalog;
}

export function buildProtocol(declared: Definitions): Protocol {
  const types = relaxHostCommands(declared);
  const catalog = buildCatalog(types);
  const all = { ...types, ...actionUnions(types, catalog) };
  const $defs = mapValues(reachable(all, rootsOf(catalog)), (schema) =>
    transform(schema, (node) => allowFormerNames(expressUnion(node, all))),
  );
  // An unknown action may be sent, but not one that is known to be the host's alone.
  const hostOnly = Object.entries(catalog.actions).flatMap(([type, action]) => (action.clientDispatchable ? [] : type));
  Object.assign(definition($defs, "ClientAction").properties?.type ?? {}, { not: { enum: hostOnly } });
  return {
    schema: {
      $schema: "https://json-schema.org/draft/2020-12/schema",
      $id: "urn:ahp:schema",
      title: "Agent Host Protocol",
      ...callSchema(catalog),
      $defs,
    },
    catalog,
  };
}

function actionUnions(types: Definitions, catalog: Catalog): Definitions {
  const actions = Object.values(catalog.actions);
  const union = (name: string, members: ActionEntry[]): Schema => ({
    description: definition(types, name).description,
    anyOf: members.map((action) => refTo(action.definition)),
    "x-open": true,
  });
  return {
    StateAction: union("StateAction", actions),
    ClientAction: union(
      "ClientAction",
      actions.filter((action) => action.clientDispatchable),
    ),
  };
}

function allowFormerNames(schema: Schema): Schema {
  let result = schema;
  for (const [name, { "x-formerly": former, ...field }] of Object.entries(schema.properties ?? {})) {
    if (!former) continue;
    result = {
      ...result,
      properties: { ...result.properties, [former]: field },
      required: result.required?.filter((required) => required !== name),
      allOf: [...(result.allOf ?? []), implies({ not: { required: [former] } }, { required: [name] })],
    };
  }
  return result;
}

function callSchema({ commands, notifications }: Catalog): Schema {
  const methods = { ...commands.client, ...commands.host, ...notifications.client, ...notifications.host };
  return {
    description:
      "A request or a notification. A response names no method, so check its result against the definition that catalog.json gives.",
    type: "object",
    properties: { jsonrpc: { const: "2.0" }, id: { type: ["number", "string"] }, method: { type: "string" } },
    required: ["jsonrpc", "method"],
    allOf: Object.entries(methods).map(([method, { params }]) =>
      when("method", [method], { properties: { params: refTo(params) }, required: ["params"] }),
    ),
  };
}
