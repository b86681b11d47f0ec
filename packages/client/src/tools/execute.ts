import { type ToolCallResult, type ToolCallRunningState, type ToolInput, unwrap } from "@ahp/abstractions";
import { type Context, context, ROOT_CONTEXT } from "@opentelemetry/api";
import type { HostConnection } from "../connection/types.js";
import { ownWait } from "../inputs/own-wait.js";
import { contextOf } from "../support/context.js";
import { isObject } from "../support/plain-data.js";
import { messageOf } from "../support/problems.js";
import { telemetryOf } from "../support/telemetry.js";
import type { Tools } from "./own-calls.js";
import { failedResult, resultOf } from "./results.js";
import type { ToolContext } from "./types.js";

async function textOfInput(host: HostConnection, input: ToolInput = ""): Promise<string> {
  if (typeof input === "string") return input;
  const { data, encoding } = unwrap(await host.request("resourceRead", { uri: input.uri }, ownWait(host)));
  if (encoding !== "base64") return data;
  return new TextDecoder().decode(Uint8Array.from(atob(data), (byte) => byte.charCodeAt(0)));
}

/** Runs one call of one of the app's tools. Whatever goes wrong becomes a failed result, which the model can read. */
export async function execute(
  { host, tools, trace }: { host: HostConnection; tools: Tools; trace?: Context },
  { toolCallId, toolName, toolInput }: ToolCallRunningState,
  toolContext: ToolContext,
): Promise<ToolCallResult> {
  const name = messageOf(toolName);
  const tool = tools.get(name);
  if (!tool) return failedResult(name, `There is no tool ${name}.`);
  const attributes = {
    "gen_ai.operation.name": "execute_tool",
    "gen_ai.tool.name": name,
    "gen_ai.tool.type": "function",
    "gen_ai.tool.call.id": toolCallId,
  };
  // The active context is that of whoever opened the connection, which has nothing to do with this call.
  const span = telemetryOf(contextOf(host)).span(`execute_tool ${name}`, "internal", attributes, trace ?? ROOT_CONTEXT);
  let result: ToolCallResult;
  try {
    const input: unknown = JSON.parse((await textOfInput(host, toolInput)) || "{}");
    if (!isObject(input)) throw new TypeError("The input must be a JSON object.");
    if (toolContext.signal.aborted) throw new Error("The call has ended.");
    const run = () => tool.run(input, toolContext);
    result = resultOf(name, await (span ? context.with(span.context, run) : run()));
  } catch (cause) {
    result = failedResult(name, cause);
  }
  const outcome = toolContext.signal.aborted ? "cancelled" : result.success ? "ok" : "error";
  span?.end(outcome === "error" ? "tool_error" : undefined, { "ahp.outcome": outcome });
  return result;
}
