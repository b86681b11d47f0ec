import { type Definitions, mapValues, resolve, type Schema, transform } from "../json-schema.js";
import type { Variants } from "./keywords.js";

interface Lowered extends Schema {
  knownValues?: Schema["x-known"];
  knownFields?: string[];
  nonEmpty?: true;
  stringOrDraft?: string;
  items?: Lowered;
  requiredEither?: string[][];
  variants?: Schema[];
  variantTags?: Variants;
}

/** The serializer looks an action's validator up by its type, so its container checks only that it has one. */
const ANY_ACTION: Schema = { type: "object", properties: { type: { type: "string" } }, required: ["type"] };

/** Rewrites the published definitions into ones that compile to small code and give one fault for a union. */
export function lower(definitions: Definitions): Definitions {
  const lowerNode = (node: Schema): Lowered => {
    const schema = withoutAnnotations(node);
    const target = resolve(definitions, schema);
    if (schema.$ref)
      return target.properties || target.anyOf || target.enum || target["x-known"] ? schema : lowerNode(target);
    if (schema.anyOf)
      return mergeByType(schema.anyOf.map((member) => transform(resolve(definitions, member), lowerNode)));
    if (node["x-tag"]) return asVariants(schema, node["x-tag"]);
    if (node["x-known"]) return { ...schema, knownValues: node["x-known"] };
    if (node["x-draftKey"]) return { ...schema, items: { stringOrDraft: node["x-draftKey"] } };
    if (schema.minLength === 1) return { type: "string", nonEmpty: true };
    if (schema.const !== undefined) return { const: schema.const };
    if (schema.type !== "object" || !schema.properties || schema.additionalProperties) return schema;
    return { ...withFormerNames(schema), knownFields: Object.keys(schema.properties) };
  };
  const lowered = mapValues(definitions, (schema) => transform(schema, lowerNode));
  return { ...lowered, StateAction: ANY_ACTION, ClientAction: ANY_ACTION };
}

function withoutAnnotations(schema: Schema): Schema {
  return Object.fromEntries(
    Object.entries(schema).filter(
      ([key, value]) => value !== undefined && key !== "description" && !key.startsWith("x-"),
    ),
  );
}

/** On an object that is no union, `allOf` only ever says that a field is required unless its former name is there. */
function withFormerNames({ allOf, ...schema }: Schema): Lowered {
  const requiredEither = allOf?.map((rule) => [...(rule.then?.required ?? []), ...(rule.if?.not?.required ?? [])]);
  return requiredEither ? { ...schema, requiredEither } : schema;
}

function asVariants({ allOf = [], ...schema }: Schema, tag: string): Lowered {
  const values = allOf
    .map((branch) => branch.if?.properties?.[tag])
    .map((match) => match?.enum ?? [match?.const ?? null]);
  return { ...schema, variantTags: { tag, values }, variants: allOf.flatMap((branch) => branch.then ?? []) };
}

/** Keywords apply only to their own JSON type, so members of different types fit in one schema. */
function mergeByType(members: Schema[]): Schema {
  const types = members.flatMap((member) => member.type ?? []);
  // A snapshot's state, which the serializer checks by the kind of its channel.
  if (types.every((type) => type === "object")) return { type: "object" };
  if (new Set(types).size < members.length) throw new Error(`This union needs a tag: ${JSON.stringify(members)}`);
  return Object.assign({}, ...members, { type: types });
}
