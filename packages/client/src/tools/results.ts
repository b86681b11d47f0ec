import type { ToolCallResult, ToolResultContent } from "@ahp/abstractions";
import { isObject } from "../support/plain-data.js";
import { messageOf } from "../support/problems.js";

const OTHER_CONTENT_TYPES: unknown[] = ["embeddedResource", "resource", "fileEdit", "terminal", "subagent"];

const text = (value: string): ToolResultContent => ({ type: "text", text: value });

const embedded = (data: string, contentType: string): ToolResultContent => ({
  type: "embeddedResource",
  data,
  contentType,
});

/** JSON has no maps or sets, and would write each as `{}`. */
function toJson(value: unknown): string | undefined {
  try {
    return JSON.stringify(value, (_, member) =>
      member instanceof Map || member instanceof Set ? [...member] : member,
    );
  } catch (cause) {
    throw new TypeError(`The tool's result cannot be encoded: ${messageOf(cause)}`);
  }
}

/** The protocol's form of a list of content, which may be in MCP's. Nothing if it is some other data of that name. */
function contentIn(list: unknown): ToolResultContent[] | undefined {
  if (!Array.isArray(list)) return undefined;
  const items = list.map((item) => {
    if ((item?.type === "image" || item?.type === "audio") && item.mimeType) return embedded(item.data, item.mimeType);
    if (item?.type !== "resource" || !isObject(item.resource)) return item;
    const { blob, mimeType = "application/octet-stream" } = item.resource;
    return typeof blob === "string" ? embedded(blob, mimeType) : text(item.resource.text);
  });
  const isContent = (item?: ToolResultContent): boolean =>
    item?.type === "text" ? typeof item.text === "string" : OTHER_CONTENT_TYPES.includes(item?.type);
  if (!items.every(isContent)) return undefined;
  return items.filter((item) => item.type !== "text" || item.text);
}

function errorIn(error: unknown): ToolCallResult["error"] {
  if (!error || !(typeof error === "string" || isObject(error))) return undefined;
  if (typeof error === "string") return { message: error };
  const { message, code } = error as Record<string, unknown>;
  return {
    message: typeof message === "string" ? message : `${toJson(error)}`,
    ...(typeof code === "string" && { code }),
  };
}

export const failedResult = (name: string, cause: unknown): ToolCallResult =>
  resultOf(messageOf(name), { error: messageOf(cause) || "The tool failed." });

/**
 * Turns whatever a tool returned into a result that the model can read: a host may show it nothing but the text.
 * A host also copies every key of a result onto the call, so a stray one, such as `status`, must not go out.
 * Throws for a value that JSON cannot hold.
 */
export function resultOf(name: string, output: unknown): ToolCallResult {
  if (output instanceof Error) return failedResult(name, output);
  const fields = isObject(output) ? output : {};
  const { success: said, isError, pastTenseMessage, structuredContent, resultMetadata, error: _, ...rest } = fields;
  const error = errorIn(fields.error);
  const success = typeof said === "boolean" ? said : !error && isError !== true;
  const structured = isObject(structuredContent) ? structuredContent : undefined;
  const given = contentIn(fields.content);
  const content = given ?? [];
  // With no other key it is a result that lacks content, and not data.
  const isBare = Object.keys(fields).length > 0 && Object.keys(rest).every((key) => key === "content" && given);
  const firstText = () => content.find((item) => item.type === "text");

  if (structuredContent != null && !firstText()) content.push(text(`${toJson(structuredContent)}`));
  else if (!content.length) {
    const whole = typeof output === "string" ? output : toJson(output);
    const nothing = success ? `${name} ran, and returned nothing.` : `${name} failed`;
    content.push(text((isBare && (error?.message || (given && nothing))) || whole || nothing));
  }
  const failure = error ?? (success ? undefined : { message: firstText()?.text ?? `${name} failed` });
  return {
    success,
    pastTenseMessage: (pastTenseMessage as string | undefined) ?? (success ? `Ran ${name}` : `${name} failed`),
    content,
    ...(structured && { structuredContent: structured }),
    ...(isObject(resultMetadata) && { resultMetadata }),
    ...(failure && { error: failure }),
  };
}
