import {
  type FileChange,
  type FileEdit,
  type HostConnection,
  type Problem,
  previewToolCall,
  type ToolCallPreview,
  type ToolCallState,
} from "@ahp/client";

export interface Preview extends ToolCallPreview {
  /** Why the input, or the list of edits, is missing. An edit that can't be read says so itself. */
  readonly unreadable?: Problem;
}

/** The most content that is fetched for one approval. */
const MAX_BYTES = 64 * 2 ** 20;

/** In the order of a preview's `edits`. Nothing, if the host's list is malformed. */
export function editsOf(call: ToolCallState): readonly FileEdit[] | undefined {
  if ("edits" in call && call.edits) return Array.isArray(call.edits.items) ? call.edits.items : undefined;
  const content = ("content" in call && call.content) || [];
  return Array.isArray(content) ? content.filter((item) => item?.type === "fileEdit") : undefined;
}

/** `previewToolCall` gives all or nothing. A person is better served by all that can be read, and a word on the rest. */
export async function previewOf(host: HostConnection, call: ToolCallState, signal: AbortSignal): Promise<Preview> {
  const whole = await previewToolCall(host, call, { signal, maxBytes: MAX_BYTES });
  if (whole.ok) return whole.value;
  const listed = editsOf(call);
  const maxBytes = Math.floor(MAX_BYTES / ((listed?.length ?? 0) + 1));
  const toolInput = "toolInput" in call ? call.toolInput : undefined;
  const only = (items: FileEdit[], input?: typeof toolInput) =>
    previewToolCall(host, Object.assign({}, call, { toolInput: input, edits: { items } }), { signal, maxBytes });

  async function changeOf(edit: FileEdit): Promise<FileChange> {
    const both = await only([edit]);
    if (both.ok) return { uri: "", ...both.value.edits[0] };
    // What the file is to hold is worth seeing, even if what it holds now can't be.
    const { before, after } = edit ?? {};
    const alone = before && after ? await only([{ after }]) : undefined;
    const text = alone?.ok ? alone.value.edits[0]?.after : undefined;
    return { uri: `${(after ?? before)?.uri ?? ""}`, after: text, unreadable: both.problem };
  }

  const [input, edits] = await Promise.all([only([], toolInput), Promise.all((listed ?? []).map(changeOf))]);
  if (!input.ok) return { edits, unreadable: input.problem };
  return { input: input.value.input, edits, unreadable: listed ? undefined : whole.problem };
}
