import { fail, ok, problem, type Result, type ToolDefinition } from "@ahp/abstractions";
import { isObject } from "../support/plain-data.js";
import { invalidOption } from "../support/problems.js";
import type { ClientTool } from "./types.js";

/**
 * Whether a value is a library's schema, such as Zod's, or holds one. The JSON Schema that such a library writes is a
 * plain object, though it may have a hidden `~standard` too.
 */
function holdsLibrarySchema(value: unknown, seen = new Set<unknown>()): boolean {
  if (typeof value === "function") return true;
  if (typeof value !== "object" || !value || seen.has(value)) return false;
  seen.add(value);
  if ("~standard" in value && Object.getPrototypeOf(value) !== Object.prototype) return true;
  return Object.values(value).some((member) => holdsLibrarySchema(member, seen));
}

/** What the host is told of the tools. Fails for one that the model could not call as the app means it to. */
export function definitionsOf(tools: Readonly<Record<string, ClientTool>> = {}): Result<ToolDefinition[]> {
  const definitions: ToolDefinition[] = [];
  for (const [name, tool] of Object.entries(tools)) {
    if (typeof tool?.run !== "function") return fail(invalidOption(`tools.${name}.run`, "a function"));
    const { title, description, inputSchema, outputSchema, annotations, _meta } = tool;
    if (holdsLibrarySchema([inputSchema, outputSchema, isObject(tool) && !inputSchema && tool.input])) {
      return fail(
        problem("ValidationFailed", `The tool ${name} has a library's schema where JSON Schema belongs.`, {
          remedy: "Make it with tool({ input: schema, run }).",
          errors: { [`tools.${name}.inputSchema`]: ["must be JSON Schema"] },
          sent: false,
        }),
      );
    }
    definitions.push({ name, title, description, inputSchema, outputSchema, annotations, _meta });
  }
  return ok(definitions);
}
