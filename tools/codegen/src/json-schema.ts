export type Constant = string | number | boolean | null;

/** What a doc comment in types/ says about a definition or a field. */
export interface Notes {
  description?: string;
  "x-since"?: string;
  "x-experimental"?: true;
}

/** The part of JSON Schema that types/ gives rise to. */
export interface Schema extends Notes {
  $ref?: string;
  type?: string | string[];
  const?: Constant;
  enum?: Constant[];
  properties?: Record<string, Schema>;
  required?: string[];
  additionalProperties?: Schema;
  minLength?: number;
  items?: Schema;
  prefixItems?: Schema[];
  anyOf?: Schema[];
  allOf?: Schema[];
  not?: Schema;
  if?: Schema;
  then?: Schema;
  /** The values of an open enum that this version knows. */
  "x-known"?: Constant[];
  /** The property that tells a union's members apart. */
  "x-tag"?: string;
  /** Another name that a required property may go by. */
  "x-formerly"?: string;
  /** On a list of strings: a draft of the protocol wraps each in an object, under this key. */
  "x-draftKey"?: string;
  "x-clientDispatchable"?: true;
  /** Only while generating: becomes `x-known`. */
  "x-open"?: true;
  /** Only while generating: becomes a copy of that definition with nothing required. */
  "x-partialOf"?: string;
  /** Only while generating: the field of that copy which may be `null`. */
  "x-nullableField"?: string;
  /** Only while generating: the field that the params of a map's commands need not have. */
  "x-mayOmit"?: string;
}

export type Definitions = Record<string, Schema>;

const DEFINITIONS = "#/$defs/";

export const refTo = (name: string): Schema => ({ $ref: DEFINITIONS + name });

export const refName = (schema: Schema): string | undefined => schema.$ref?.slice(DEFINITIONS.length);

export function definition(definitions: Definitions, name: string): Schema {
  const found = definitions[name];
  if (!found) throw new Error(`types/ exports no type named ${name}.`);
  return found;
}

export function resolve(definitions: Definitions, schema: Schema): Schema {
  const name = refName(schema);
  return name ? resolve(definitions, definition(definitions, name)) : schema;
}

export function notesOf(schema: Notes): Notes {
  return { description: schema.description, "x-since": schema["x-since"], "x-experimental": schema["x-experimental"] };
}

export function mapValues<T, U>(record: Record<string, T>, change: (value: T, key: string) => U): Record<string, U> {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value, key)]));
}

/** Rebuilds a schema from its leaves up. It doesn't follow references. */
export function transform(schema: Schema, change: (schema: Schema) => Schema): Schema {
  const visit = (child: Schema) => transform(child, change);
  const copy = { ...schema };
  if (copy.properties) copy.properties = mapValues(copy.properties, visit);
  for (const keyword of ["additionalProperties", "items", "not", "if", "then"] as const) {
    const child = copy[keyword];
    if (child) copy[keyword] = visit(child);
  }
  for (const keyword of ["prefixItems", "anyOf", "allOf"] as const) {
    const children = copy[keyword];
    if (children) copy[keyword] = children.map(visit);
  }
  return change(copy);
}

/** The definitions that `roots` lead to, in name order. */
export function reachable(definitions: Definitions, roots: Iterable<string>): Definitions {
  const names = new Set(roots);
  for (const name of names) {
    transform(definition(definitions, name), (schema) => {
      const target = refName(schema);
      if (target) names.add(target);
      return schema;
    });
  }
  return Object.fromEntries([...names].sort().map((name) => [name, definition(definitions, name)]));
}
