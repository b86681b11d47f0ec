import { type Definitions, definition, mapValues, refTo } from "../json-schema.js";
import { named } from "./catalog.js";

/** Gives each request from the host its own params, `Host…Params`, in which the `@mayOmit` field is optional. */
export function relaxHostCommands(types: Definitions): Definitions {
  const { "x-mayOmit": optional, ...map } = definition(types, "HostCommandMap");
  if (!optional) return types;
  const relaxed: Definitions = {};
  const properties = mapValues(map.properties ?? {}, (command) => {
    const name = named(command.properties?.params);
    const params = definition(types, name);
    relaxed[`Host${name}`] = {
      ...params,
      description: `\`${name}\` as a host sends it: VS Code leaves out \`${optional}\`.`,
      required: params.required?.filter((field) => field !== optional),
    };
    return { ...command, properties: { ...command.properties, params: refTo(`Host${name}`) } };
  });
  return { ...types, ...relaxed, HostCommandMap: { ...map, properties } };
}
