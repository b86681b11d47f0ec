import { _, type CodeKeywordDefinition, stringify } from "ajv";
import type { Constant } from "../json-schema.js";

// Strictness is read from `this` at run time, so one set of validators serves both settings of `unknown`.

/** The values of an open enum that this version knows. */
const knownValues: CodeKeywordDefinition = {
  keyword: "knownValues",
  type: "string",
  error: { message: "", params: () => _`{}` },
  code: (cxt) => cxt.fail(_`this.rejectUnknown && !${stringify(cxt.schema)}.includes(${cxt.data})`),
};

/** The fields of an object that this version knows. One set to `undefined` never reaches the wire. */
const knownFields: CodeKeywordDefinition = {
  keyword: "knownFields",
  type: "object",
  error: { message: "", params: ({ params }) => _`{additionalProperty: ${params.field}}` },
  code(cxt) {
    const field = cxt.gen.const(
      "field",
      _`this.rejectUnknown ? unknownField(${cxt.data}, ${stringify(cxt.schema)}) : undefined`,
    );
    cxt.setParams({ field });
    cxt.fail(_`${field} !== undefined`);
  },
};

/** Stands in for a `minLength` of 1, for which Ajv would import a function that counts code points. */
const nonEmpty: CodeKeywordDefinition = {
  keyword: "nonEmpty",
  type: "string",
  error: { message: "", params: () => _`{}` },
  code: (cxt) => cxt.fail(_`${cxt.data} === ""`),
};

/** A string, or unless the unknown is rejected, an object that holds one under the given key. */
const stringOrDraft: CodeKeywordDefinition = {
  keyword: "stringOrDraft",
  error: { message: "", params: () => _`{type: "string"}` },
  code: (cxt) =>
    cxt.fail(
      _`typeof ${cxt.data} !== "string" && (this.rejectUnknown || typeof ${cxt.data}?.[${cxt.schema}] !== "string")`,
    ),
};

/** A required field that may go by its former name. Ajv's `if` would say the same by trying, and taking errors back. */
const requiredEither: CodeKeywordDefinition = {
  keyword: "requiredEither",
  type: "object",
  before: "required",
  error: { message: "", params: ({ params }) => _`{missingProperty: ${params.name}}` },
  code(cxt) {
    const pairs: [name: string, former: string][] = cxt.schema;
    for (const [name, former] of pairs) {
      cxt.setParams({ name });
      cxt.fail(_`${cxt.data}[${name}] === undefined && ${cxt.data}[${former}] === undefined`);
    }
  },
};

/** What the generated code calls. */
export const HELPERS = `const unknownField = (object, known) =>
  Object.keys(object).find((key) => !known.includes(key) && object[key] !== undefined);
`;

export interface Variants {
  tag: string;
  /** The tag values of each schema in the `variants` beside it. */
  values: Constant[][];
}

/** A tagged union as one chain of comparisons: far less code than Ajv makes of an `if` and `then` for each member. */
const variants: CodeKeywordDefinition = {
  keyword: "variants",
  type: "object",
  code(cxt) {
    const { gen } = cxt;
    const { tag, values }: Variants = cxt.parentSchema.variantTags;
    const actual = gen.const("tag", _`${cxt.data}[${tag}]`);
    const valid = gen.let("valid", true);
    gen.if(false);
    values.forEach((some, index) => {
      gen.elseIf(some.map((value) => _`${actual} === ${value}`).reduce((either, or) => _`${either} || ${or}`));
      const memberValid = gen.name("valid");
      cxt.subschema({ keyword: "variants", schemaProp: index }, memberValid);
      gen.assign(valid, memberValid);
    });
    gen.endIf();
    cxt.ok(valid);
  },
};

export const KEYWORDS = [knownValues, knownFields, nonEmpty, stringOrDraft, requiredEither, variants, "variantTags"];
