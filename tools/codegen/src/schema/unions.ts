import { type Constant, type Definitions, notesOf, resolve, type Schema } from "../json-schema.js";

/** The values that `property` can have in `schema`, or none if it isn't a required constant there. */
export function tagValues(definitions: Definitions, schema: Schema, property: string): Constant[] {
  const target = resolve(definitions, schema);
  if (target.anyOf) {
    const values = target.anyOf.map((member) => tagValues(definitions, member, property));
    return values.every((some) => some.length > 0) ? [...new Set(values.flat())] : [];
  }
  const field = target.required?.includes(property) ? target.properties?.[property] : undefined;
  return field?.enum ?? (field?.const === undefined ? [] : [field.const]);
}

function findTag(definitions: Definitions, members: Schema[]): string | undefined {
  const candidates = members.flatMap((member) => resolve(definitions, member).required ?? []);
  return [...new Set(candidates)].find((property) => {
    const values = members.map((member) => tagValues(definitions, member, property));
    return values.every((some) => some.length > 0) && new Set(values.flat()).size === values.flat().length;
  });
}

export const implies = (condition: Schema, then: Schema): Schema => ({ if: condition, then });

/** Holds an object to `then` when its `property` has one of `values`. */
export function when(property: string, values: Constant[], then: Schema): Schema {
  const match = values.length === 1 ? { const: values[0] } : { enum: values };
  return implies({ properties: { [property]: match }, required: [property] }, then);
}

/**
 * Writes a tagged union as one `if` and `then` for each member, and an open enum as a plain string. So an unknown
 * member of an open union passes, a malformed known one fails, and a fault is reported against one member only.
 */
export function expressUnion({ "x-open": open, ...schema }: Schema, definitions: Definitions): Schema {
  const members = schema.anyOf ?? (open && schema.$ref ? [{ $ref: schema.$ref }] : undefined);
  const tag = members && findTag(definitions, members);
  if (members && tag) {
    const values = members.flatMap((member) => tagValues(definitions, member, tag));
    return {
      ...notesOf(schema),
      "x-clientDispatchable": schema["x-clientDispatchable"],
      "x-tag": tag,
      type: "object",
      properties: { [tag]: { type: typeof values[0], [open ? "x-known" : "enum"]: values } },
      required: [tag],
      allOf: members.map((member) => when(tag, tagValues(definitions, member, tag), member)),
    };
  }
  if (!open) return schema;
  const known = schema.enum ?? (schema.const === undefined ? undefined : [schema.const]);
  if (!known) throw new Error(`@open needs string literals or a tagged union, not ${JSON.stringify(schema)}.`);
  return { ...notesOf(schema), type: "string", "x-known": known };
}
