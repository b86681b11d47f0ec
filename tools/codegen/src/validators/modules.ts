import { Ajv } from "ajv";
import standalone from "ajv/dist/standalone/index.js";
import { mapValues, refTo } from "../json-schema.js";
import type { CommandEntry } from "../schema/catalog.js";
import type { Protocol } from "../schema/protocol.js";
import { BANNER } from "../typescript/comments.js";
import { HELPERS, KEYWORDS } from "./keywords.js";
import { lower } from "./lower.js";
import { shrink } from "./shrink.js";

const DECLARATIONS = `import type { Validator, Wire } from "../wire.js";

export declare const protocolWire: Wire;
/** By action type. */
export declare const actions: ReadonlyMap<string, Validator>;
/** By channel kind, for those that have state. */
export declare const states: ReadonlyMap<string, Validator>;
/** The fields that each kind's state must have. */
export declare const stateFields: Readonly<Record<string, readonly string[]>>;
/** By error code, for those whose data has a type. */
export declare const errorData: ReadonlyMap<number, Validator>;
`;

/** The generated part of `@ahp/serializer-ajv`, by file name. */
export function validatorModules({ schema, catalog }: Protocol): Record<string, string> {
  const used = new Set<string>();
  const validator = (name: string | null) => {
    used.add(name ?? "Null");
    return `is${name ?? "Null"}`;
  };
  const object = <T>(rows: Record<string, T>, value: (row: T) => string) =>
    `{\n${Object.entries(rows)
      .map(([key, row]) => `${JSON.stringify(key)}: ${value(row)},\n`)
      .join("")}}`;
  const map = (rows: [key: unknown, name: string | null | undefined][]) =>
    `/* @__PURE__ */ new Map([\n${rows.map(([key, name]) => (name ? `[${JSON.stringify(key)}, ${validator(name)}],\n` : "")).join("")}])`;
  const command = ({ params, result }: CommandEntry) =>
    `{ params: ${validator(params)}, result: ${validator(result)} }`;
  const notification = ({ params }: { params: string }) => validator(params);
  const requiredFields = ({ state }: { state?: string | null }) =>
    JSON.stringify((state && schema.$defs[state]?.required) ?? []);

  const tables = `
export const protocolWire = {
name: "protocol",
commands: ${object(catalog.commands.client, command)},
hostCommands: ${object(catalog.commands.host, command)},
clientNotifications: ${object(catalog.notifications.client, notification)},
hostNotifications: ${object(catalog.notifications.host, notification)},
};
export const actions = ${map(Object.entries(mapValues(catalog.actions, (action) => action.definition)))};
export const states = ${map(Object.entries(mapValues(catalog.channels, (channel) => channel.state)))};
export const stateFields = ${object(catalog.channels, requiredFields)};
export const errorData = ${map(Object.values(catalog.errors).map(({ code, data }) => [code, data]))};
`;

  const ajv = new Ajv({
    keywords: KEYWORDS,
    code: { source: true, esm: true, optimize: 2 },
    inlineRefs: false,
    messages: false,
    passContext: true,
    strictTypes: false,
  });
  ajv.addSchema({ $defs: { ...lower(schema.$defs), Null: { type: "null" } } }, "ahp");
  const entries = Object.fromEntries([...used].map((name) => [`is${name}`, `ahp${refTo(name).$ref}`]));
  const code = shrink(standalone.default(ajv, entries));
  if (code.includes("require("))
    throw new Error("A keyword in schema/ needs Ajv at run time, which the validators must not.");
  return { "validators.js": `${BANNER}${HELPERS}${code}\n${tables}`, "validators.d.ts": BANNER + DECLARATIONS };
}
