import {
  AnnotatedType,
  type CompletedConfig,
  createFormatter,
  createParser,
  createProgram,
  DEFAULT_CONFIG,
  SchemaGenerator,
  type SubNodeParser,
  ts,
  UnknownType,
} from "ts-json-schema-generator";
import { type Definitions, definition, mapValues, type Schema, transform } from "../json-schema.js";

const TAGS = [
  "nullableField",
  "open",
  "since",
  "experimental",
  "clientDispatchable",
  "formerly",
  "draftKey",
  "mayOmit",
];

/** The library's own `Partial` loses the types of inherited fields, so leave a mark and fill it in afterwards. */
const partialParser: SubNodeParser = {
  supportsNode: (node) => ts.isTypeReferenceNode(node) && node.typeName.getText() === "Partial",
  createType: (node: ts.TypeReferenceNode) =>
    new AnnotatedType(new UnknownType(false), { "x-partialOf": node.typeArguments?.[0]?.getText() }, false),
};

/** Every exported type under `folder`, as JSON Schema 2020-12 with bases folded in. */
export function readTypes(folder: string): Definitions {
  const config: CompletedConfig = {
    ...DEFAULT_CONFIG,
    path: `${folder.replaceAll("\\", "/")}/**/*.ts`,
    additionalProperties: true,
    extraTags: TAGS,
    // `typecheck` covers types/, and checking it again here takes most of the run.
    skipTypeCheck: true,
  };
  const program = createProgram(config);
  const parser = createParser(program, config, (chain) => chain.addNodeParser(partialParser));
  const draft7 = new SchemaGenerator(program, parser, createFormatter(config), config).createSchema("*");
  const definitions = mapValues(draft7.definitions as Definitions, (schema) => transform(schema, modernise));
  return mapValues(definitions, (schema) => transform(schema, (node) => expandPartial(node, definitions)));
}

function modernise(draft7: Schema): Schema {
  const keywords = Object.entries(draft7).map(([key, value]) => [TAGS.includes(key) ? `x-${key}` : key, value]);
  const schema: Schema = Object.fromEntries(keywords);
  if (schema.$ref) schema.$ref = schema.$ref.replace("#/definitions/", "#/$defs/");
  if (schema.description) schema.description = schema.description.replace(/\s+/g, " ");
  if (schema.items && "0" in schema.items)
    return { ...schema, items: undefined, prefixItems: Object.values(schema.items) };
  return schema;
}

/** `@nullableField` on a `Partial` names a field that may be `null` there, though not in the whole. */
function expandPartial(
  { "x-partialOf": whole, "x-nullableField": nullable, ...schema }: Schema,
  definitions: Definitions,
): Schema {
  if (!whole) return schema;
  const properties = { ...definition(definitions, whole).properties };
  const field = nullable && properties[nullable];
  if (field) properties[nullable] = { ...field, type: [field.type ?? [], "null"].flat() };
  return { type: "object", properties, ...schema };
}
