import { type FileEdit, fail, ok, type Result, type ToolCallState, type ToolInput } from "@ahp/abstractions";
import type { HostConnection } from "../connection/types.js";
import { malformed } from "../support/problems.js";
import {
  type ContentReader,
  contentReader,
  type FileChange,
  type ReadChangesOptions,
  readEdits,
  textOf,
} from "./file-changes.js";

export interface ToolCallPreview {
  /** All the input that the host gives. It is not always JSON: for a shell call, VS Code gives the bare command. */
  input?: string;
  /** What the call would change or, once it has run, what it changed. Hosts list none for a shell command. */
  edits: FileChange[];
}

/**
 * What an approval covers: a tool call's input and both sides of each edit, fetched from the host where its state holds
 * only references. If any of that cannot be read the call fails, so a preview is never partial.
 *
 * @example
 * chat.send("Update the docs", {
 *   async onConfirm(call) {
 *     const { edits } = unwrap(await previewToolCall(host, call.toolCall));
 *     await (edits.length > 0 && edits.every(({ uri }) => uri.endsWith(".md")) ? call.approve() : call.deny());
 *   },
 * });
 */
export async function previewToolCall(
  host: HostConnection,
  toolCall: ToolCallState,
  options?: ReadChangesOptions,
): Promise<Result<ToolCallPreview>> {
  const listed = editsOf(toolCall);
  if (!listed) return fail(malformed("a tool call whose edits are not a list"));
  const read = contentReader(host, options);
  const input = await readInput("toolInput" in toolCall ? toolCall.toolInput : undefined, read);
  if (!input.ok) return input;
  const edits = await readEdits(host, listed, read);
  if (!edits.ok) return edits;
  return ok(input.value === undefined ? { edits: edits.value } : { input: input.value, edits: edits.value });
}

function editsOf(toolCall: ToolCallState): readonly FileEdit[] | undefined {
  if ("edits" in toolCall && toolCall.edits) {
    return Array.isArray(toolCall.edits.items) ? toolCall.edits.items : undefined;
  }
  const content = ("content" in toolCall && toolCall.content) || [];
  return Array.isArray(content) ? content.filter((part) => part?.type === "fileEdit") : undefined;
}

async function readInput(input: ToolInput | undefined, read: ContentReader): Promise<Result<string | undefined>> {
  if (input == null || typeof input === "string") return ok(input ?? undefined);
  const bytes = await read(input);
  if (!bytes.ok) return bytes;
  const text = textOf(bytes.value);
  return text === undefined ? fail(malformed("a tool input that is not text")) : ok(text);
}
