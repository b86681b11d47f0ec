import { mapValues } from "../json-schema.js";
import type { Protocol } from "../schema/protocol.js";
import { BANNER } from "./comments.js";
import { channelMaps, methodMaps } from "./maps.js";
import { constants, rules } from "./values.js";
import { wireTypes } from "./wire-types.js";

const INDEX = `export type * from "./channels.js";
export * from "./constants.js";
export type * from "./methods.js";
export * from "./rules.js";
export type * from "./wire.js";
`;

/** The generated part of `@ahp/abstractions`, by file name, not yet formatted. */
export async function abstractionModules(protocol: Protocol): Promise<Record<string, string>> {
  const modules = {
    "index.ts": INDEX,
    "wire.ts": await wireTypes(protocol),
    "channels.ts": channelMaps(protocol.catalog),
    "methods.ts": methodMaps(protocol.catalog),
    "constants.ts": await constants(protocol),
    "rules.ts": rules(protocol),
  };
  return mapValues(modules, (code) => BANNER + code);
}
