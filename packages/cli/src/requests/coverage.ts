import {
  type FileChange,
  type HostConnection,
  type PendingInput,
  previewToolCall,
  type ToolCallConfirmationState,
} from "@ahp/client";
import { hunksOf, styleOfDiffLine } from "../changes/hunks.js";
import type { Context } from "../context.js";
import type { Style } from "../output/style.js";
import { plain, summaryOf, textsOf, withoutName } from "../output/tool-text.js";
import { causeOf } from "../problems.js";
import { displayPath } from "../sessions/paths.js";

/** A piece of what the user is to judge. */
export interface Passage {
  readonly text: string;
  readonly styleOf?: (line: string) => Style | undefined;
}

const caution = (text: string): Passage => ({ text, styleOf: () => "yellow" });

/** All that an approval covers. What can't be shown is named, and said to be so. */
export async function coverageOf(
  { secrets }: Context,
  host: HostConnection,
  call: ToolCallConfirmationState,
  signal: AbortSignal,
): Promise<Passage[]> {
  const passages: Passage[] = [
    { text: `${call.displayName}: ${withoutName(call.displayName, plain(call.invocationMessage))}` },
  ];
  // A host may ask about one call twice, and then only the titles differ.
  const title = "confirmationTitle" in call ? plain(call.confirmationTitle) : "";
  if (title) passages.unshift({ text: title, styleOf: () => "bold" });
  const preview = await previewToolCall(host, call, { signal });
  const input = preview.ok ? preview.value.input : call.toolInput;
  if (input) passages.push({ text: typeof input === "string" ? input : input.uri });
  if (preview.ok) passages.push(...preview.value.edits.flatMap(passagesOfEdit));
  else {
    const edits = "edits" in call && Array.isArray(call.edits?.items) ? call.edits.items : [];
    for (const edit of edits)
      passages.push({ text: `Changes ${displayPath((edit?.after ?? edit?.before)?.uri ?? "")}` });
    passages.push(caution(`Part of this request is unreadable, so it is not all shown. ${causeOf(preview.problem)}`));
  }
  if (call.status === "pending-result-confirmation") {
    if (call.structuredContent) passages.push({ text: secrets.stringify(call.structuredContent) });
    passages.push(...textsOf(call).map((text) => ({ text })));
    const unseen = (call.content ?? []).filter(({ type }) => type !== "text" && type !== "fileEdit");
    passages.push(...unseen.map(({ type }) => caution(`The result also has content that can't be shown: ${type}.`)));
  }
  return passages;
}

function passagesOfEdit({ uri, previousUri, before, after, binary }: FileChange): Passage[] {
  const path = displayPath(uri);
  const verb =
    binary || (before !== undefined && after !== undefined) ? "Changes" : after === undefined ? "Deletes" : "Creates";
  const title = previousUri ? `Moves ${displayPath(previousUri)} to ${path}` : `${verb} ${path}`;
  const hunks = hunksOf(before ?? "", after ?? "").slice(0, -1);
  const body = binary
    ? caution("It is binary, so the change can't be shown.")
    : { text: hunks, styleOf: styleOfDiffLine };
  return [{ text: title, styleOf: () => "bold" }, ...(body.text ? [body] : [])];
}

/** A request in a few words. */
export function gistOf(input: PendingInput): string {
  if (input.kind !== "question") {
    const { displayName } = input.toolCall;
    return `${displayName}: ${withoutName(displayName, summaryOf(input.toolCall))}`;
  }
  const { message, questions, url } = input.request;
  return questions?.[0]?.message ?? message ?? url ?? "";
}
