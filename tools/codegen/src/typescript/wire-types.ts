import { compile, type JSONSchema } from "json-schema-to-typescript";
import { mapValues, refName, type Schema } from "../json-schema.js";
import type { Protocol } from "../schema/protocol.js";
import { docText } from "./comments.js";

/** A declaration for each definition. One that shares its name with a constant is declared beside that instead. */
export async function wireTypes({ schema, catalog }: Protocol): Promise<string> {
  const shared = Object.keys(schema.$defs).filter((name) => name in catalog.constants);
  const declarations = Object.entries(schema.$defs)
    .filter(([name]) => !shared.includes(name))
    .map(([name, definition]) => declaration(name, definition));
  return [`import type { ${shared.join(", ")} } from "./constants.js";\n`, ...(await Promise.all(declarations))].join(
    "\n",
  );
}

/** Each is compiled alone, with references as bare names, so that none is ever declared twice under a new name. */
export async function declaration(name: string, schema: Schema): Promise<string> {
  const code = await compile(prepare(schema), name, { bannerComment: "", additionalProperties: false, format: false });
  return code.replace(/\/\*\*\n\s*\* (.*)\n\s*\*\//g, "/** $1 */").replace(/\n\s*\n/g, "\n");
}

function prepare(schema: Schema): JSONSchema {
  const description = docText(schema);
  return { ...(description && { description }), ...shape(schema) };
}

function shape(schema: Schema): JSONSchema {
  const tsType = spelledOut(schema);
  if (tsType) return { tsType };
  const members = schema["x-tag"] ? schema.allOf?.flatMap((branch) => branch.then ?? []) : schema.anyOf;
  if (members) return { anyOf: members.map(prepare) };
  if (schema.items) return { type: "array", items: prepare(schema.items) };
  if (!schema.properties) {
    const types = [schema.type].flat();
    // The schema lets `null` clear a text field. Its type stays that of the whole, so that changes can be spread over it.
    const tsType = types.join() === "string,null" ? "string" : types.join(" | ");
    return { tsType: tsType.replace("integer", "number") };
  }

  const fields = Object.entries(schema.properties);
  const renamed = fields.filter(([, field]) => field["x-formerly"]);
  const required = [...(schema.required ?? []), ...renamed.map(([name]) => name)];
  const current = fields.filter(([name]) => !renamed.some(([, field]) => field["x-formerly"] === name));
  // Required fields first, as a reader wants them.
  current.sort(
    ([a], [b]) =>
      Number(required.includes(b)) - Number(required.includes(a)) || Number(a === "_meta") - Number(b === "_meta"),
  );
  return {
    type: "object",
    properties: mapValues(Object.fromEntries(current), prepare),
    required,
    additionalProperties: schema.additionalProperties !== undefined,
  };
}

/** The types that json-schema-to-typescript would inline, widen or write as an index signature. */
function spelledOut(schema: Schema): string | undefined {
  const literals = (values: unknown[]) => values.map((value) => JSON.stringify(value)).join(" | ");
  if (schema.$ref) return refName(schema);
  if (schema["x-known"]) return `${literals(schema["x-known"])} | (string & {})`;
  if (schema.const !== undefined || schema.enum) return literals(schema.enum ?? [schema.const]);
  if (!schema.type && !schema.anyOf) return schema.not ? "never" : "unknown";
  if (!schema.additionalProperties || schema.properties) return undefined;
  const values = inline(schema.additionalProperties);
  // With string keys, an empty object would seem to have every field, and `"turns" in state` could not rule it out.
  return `Record<${values === "never" ? "symbol" : "string"}, ${values}>`;
}

function inline(schema: Schema): string {
  const text = schema.items ? `${inline(schema.items)}[]` : shape(schema).tsType;
  if (!text) throw new Error(`Give the values of this record a named type: ${JSON.stringify(schema)}`);
  return text;
}
