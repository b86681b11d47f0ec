import { AhpError, problem, type ToolSchema } from "@ahp/abstractions";
import { isObject } from "../support/plain-data.js";
import { messageOf } from "../support/problems.js";
import type { ClientTool, ToolContext, ToolOutput } from "./types.js";

/** What is wrong with an input, and where. */
export interface SchemaIssue {
  readonly message: string;
  readonly path?: readonly (PropertyKey | { readonly key: PropertyKey })[] | undefined;
}

export type SchemaVerdict<Output> =
  { readonly value: Output; readonly issues?: undefined } | { readonly issues: readonly SchemaIssue[] };

/** A schema of any library that follows Standard Schema (standardschema.dev), such as Zod, ArkType or Valibot. */
export interface StandardSchema<Output> {
  readonly "~standard": {
    readonly validate: (value: unknown) => SchemaVerdict<Output> | Promise<SchemaVerdict<Output>>;
    readonly jsonSchema?: { readonly input: (options: { readonly target: "draft-07" }) => Record<string, unknown> };
  };
}

export interface ToolOptions<Input> extends Omit<ClientTool, "run"> {
  /** Checks the model's input, and tells the model what to give. Default: the tool takes no input. */
  input?: StandardSchema<Input>;
  /** What to tell the model, for an `input` that cannot give its own JSON Schema. */
  inputSchema?: ToolSchema;
  /** Returns text, a result as in `ToolOutput`, or any other JSON. Throwing gives the agent a failed result. */
  run(input: Input, context: ToolContext): unknown;
}

/** More than this would only crowd the model's context. */
const MAX_ISSUES = 20;

function describe(issues: readonly SchemaIssue[]): string {
  const lines = issues.slice(0, MAX_ISSUES).map(({ message, path = [] }) => {
    const place = Array.from(path, (step) => String(typeof step === "object" ? step.key : step)).join(".");
    return `- ${place && `${place}: `}${message}`;
  });
  if (issues.length > MAX_ISSUES) lines.push(`- and ${issues.length - MAX_ISSUES} more`);
  return ["The input is not valid, so the tool did not run.", ...lines].join("\n");
}

const unusableSchema = (why: string, remedy: string): AhpError =>
  new AhpError(problem("ValidationFailed", `A tool's input ${why}`, { remedy, errors: { input: [why] } }));

function jsonSchemaOf(input: StandardSchema<unknown>): ToolSchema {
  const remedy = "Give its JSON Schema as inputSchema.";
  const { jsonSchema } = input["~standard"];
  if (!jsonSchema) throw unusableSchema("has no JSON Schema of its own.", remedy);
  let schema: Record<string, unknown>;
  try {
    schema = jsonSchema.input({ target: "draft-07" });
  } catch (cause) {
    throw unusableSchema(`cannot be written as JSON Schema: ${messageOf(cause)}.`, remedy);
  }
  // A union of objects has no type of its own.
  const { $schema: _, type = "object", ...rest } = schema;
  if (type !== "object") throw unusableSchema("must be an object.", "Put the value in a property of one.");
  return { ...rest, type };
}

/**
 * Makes a client tool whose input is typed and checked by a schema. Input that fails the schema never reaches `run`,
 * and the model is told why. Throws `AhpError` for a schema that is not an object's, or that gives no JSON Schema.
 *
 * @example
 * import { z } from "zod";
 *
 * const weather = tool({
 *   description: "Gives the weather in a city.",
 *   input: z.object({ city: z.string() }),
 *   run: ({ city }) => ({ city, celsius: 21 }),
 * });
 * await createSession(host, { tools: { weather } });
 */
export function tool<Input = Record<string, unknown>>({ input, run, ...definition }: ToolOptions<Input>): ClientTool {
  const standard = input?.["~standard"];
  if (input && !isObject(standard)) {
    throw unusableSchema(
      "is not a Standard Schema.",
      "Pass a schema such as z.object({ … }), or JSON Schema as inputSchema.",
    );
  }
  return {
    ...definition,
    inputSchema: definition.inputSchema ?? (input ? jsonSchemaOf(input) : { type: "object", properties: {} }),
    async run(given, context) {
      const verdict = standard ? await standard.validate(given) : { value: given as Input };
      if (verdict.issues) return { error: { message: describe(verdict.issues) } };
      // The call may have ended while a slow schema was checking it.
      if (context.signal.aborted) return { error: { message: "The call has ended." } };
      return (await run(verdict.value, context)) as ToolOutput;
    },
  };
}
