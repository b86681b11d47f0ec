import { type HostConnection, inPlaceConfig, type SessionConfigPropertySchema, unwrap } from "@ahp/client";
import type { Setting } from "../arguments.js";
import type { Context } from "../context.js";
import { usage } from "../failure.js";

/** The user's settings, typed by the agent's schema, on top of those that keep the agent in the folder itself. */
export async function sessionConfig(
  { print, signal }: Context,
  host: HostConnection,
  target: { provider?: string; workingDirectory?: string },
  settings: readonly Setting[],
): Promise<Record<string, unknown> | undefined> {
  const resolved = await host.request("resolveSessionConfig", target, { signal });
  const hasSchema = resolved.ok || resolved.problem.code !== "OrchestrationUnavailable";
  const schema = hasSchema ? unwrap(resolved).schema : undefined;
  const schemas = new Map(Object.entries(schema?.properties ?? {}));
  const config = new Map<string, unknown>(Object.entries(inPlaceConfig(schema)));
  for (const [key, text] of settings) {
    if (schema && !schemas.has(key)) {
      const listed = [...schemas.keys()].join(", ") || "none so far, so this one is sent unchecked";
      print.warning(`The agent lists no setting ${key}. It lists ${listed}.`);
    }
    config.set(key, settingValue(key, text, schemas.get(key)));
  }
  return config.size ? Object.fromEntries(config) : undefined;
}

function settingValue(key: string, text: string, schema?: SessionConfigPropertySchema): unknown {
  const parsed = jsonOrText(text);
  const value = schema?.type === "string" && typeof parsed !== "string" ? text : parsed;
  if (!schema) return value;
  if (schema.type && schema.type !== (Array.isArray(value) ? "array" : typeof value)) {
    throw usage(`--config ${key} takes a JSON ${schema.type}. Check the value, and its quotes.`);
  }
  const isChoice = typeof value !== "object" && !schema.enumDynamic;
  if (isChoice && schema.enum?.every((choice) => choice !== value)) {
    throw usage(`--config ${key} can't be ${text} here. Use one of: ${schema.enum.join(", ")}.`);
  }
  return value;
}

function jsonOrText(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}
