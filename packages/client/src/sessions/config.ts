import { type Problem, problem, type SessionConfigPropertySchema, type SessionConfigSchema } from "@ahp/abstractions";
import type { HostConnection } from "../connection/types.js";
import { contextOf } from "../support/context.js";
import { isObject } from "../support/plain-data.js";
import { invalidOption } from "../support/problems.js";
import type { CreateSessionOptions } from "./types.js";

const JSON_TYPES: unknown[] = ["string", "number", "boolean", "array", "object"];
/** Shorter names can differ by a letter and both be meant, as `mode` and `model` do. */
const MIN_GUESSED_LENGTH = 6;

/** A setting's choices, if it has a fixed list of them. */
const choicesOf = (setting?: SessionConfigPropertySchema): unknown[] | undefined =>
  Array.isArray(setting?.enum) && !setting.enumDynamic ? setting.enum : undefined;

/** Whether two names differ only in case, or by a slip of one or two neighbouring letters. */
function isMisspelling(given: string, known: string): boolean {
  const [a, b] = [given.toLowerCase(), known.toLowerCase()];
  const shorter = Math.min(a.length, b.length);
  let start = 0;
  let end = 0;
  while (start < shorter && a[start] === b[start]) start++;
  while (start + end < shorter && a.at(-1 - end) === b.at(-1 - end)) end++;
  return b.length >= MIN_GUESSED_LENGTH && Math.max(a.length, b.length) - start - end <= 2;
}

/**
 * Why settings don't fit a schema, if they don't. A host may put its default in place of a wrong value and say nothing.
 * It may also take settings that it doesn't list, so an unknown name is refused only if it is close to a listed one, and
 * its value is one of that setting's choices.
 */
export function configProblem(
  host: HostConnection,
  config: Record<string, unknown>,
  schema?: SessionConfigSchema,
): Problem | undefined {
  if (!isObject(config)) return invalidOption("config", "an object");
  const { quote } = contextOf(host);
  const properties = new Map(Object.entries(isObject(schema?.properties) ? schema.properties : {}));
  for (const [name, value] of Object.entries(config)) {
    if (value == null) continue;
    const choices = choicesOf(properties.get(name));
    const type = properties.get(name)?.type;
    const [meant] =
      [...properties].find(
        ([known, setting]) =>
          !properties.has(name) &&
          !(known in config) &&
          isMisspelling(name, known) &&
          choicesOf(setting)?.includes(value),
      ) ?? [];
    if (meant) {
      return problem("ValidationFailed", `The agent has no setting ${name}.`, {
        remedy: `Did you mean ${quote(meant)}?`,
        errors: { [`config.${name}`]: ["is not a setting"] },
      });
    }
    if (choices && typeof value !== "object" && !choices.includes(value)) {
      return invalidOption(
        `config.${name}`,
        `one of ${quote(choices.map((choice) => JSON.stringify(choice)).join(", "))}`,
      );
    }
    if (JSON_TYPES.includes(type) && type !== (Array.isArray(value) ? "array" : typeof value)) {
      return invalidOption(`config.${name}`, `of type ${type}`);
    }
  }
  return undefined;
}

/** Checks a new session's settings against the schema that the host gives for them. A host may give none. */
export async function newConfigProblem(
  host: HostConnection,
  provider: string | undefined,
  options: CreateSessionOptions,
): Promise<Problem | undefined> {
  const { config, workingDirectories } = options;
  if (!config || !Object.keys(config).length) return undefined;
  const params = { provider, workingDirectory: workingDirectories?.[0] };
  // What a host offers can depend on the other values. If it refuses them, its plain schema still names the choices.
  let resolved = await host.request("resolveSessionConfig", { ...params, config }, options);
  if (!resolved.ok && resolved.problem.rpc && resolved.problem.code === "ValidationFailed") {
    resolved = await host.request("resolveSessionConfig", params, options);
  }
  if (resolved.ok) return configProblem(host, config, resolved.value?.schema);
  return resolved.problem.rpc ? undefined : { ...resolved.problem, sent: false };
}
