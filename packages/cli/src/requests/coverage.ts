import type { FileChange, FileEdit, HostConnection, PendingInput, ToolCallConfirmationState } from "@ahp/client";
import { hunksOf, styleOfDiffLine } from "../changes/hunks.js";
import type { Context } from "../context.js";
import type { Style } from "../output/style.js";
import { plain, summaryOf, textsOf, withoutName } from "../output/tool-text.js";
import { causeOf } from "../problems.js";
import { displayPath } from "../sessions/paths.js";
import { editsOf, previewOf } from "./preview.js";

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
  const { input = call.toolInput, edits, unreadable } = await previewOf(host, call, signal);
  if (input) passages.push({ text: typeof input === "string" ? input : `${input.uri}` });
  if (unreadable)
    passages.push(caution(`Part of this request is unreadable, so it is not all shown. ${causeOf(unreadable)}`));
  const listed = editsOf(call);
  for (const [index, change] of edits.entries()) {
    passages.push({ text: titleOf(listed?.[index]), styleOf: () => "bold" }, ...passagesOf(change));
  }
  if (call.status === "pending-result-confirmation") {
    if (call.structuredContent) passages.push({ text: secrets.stringify(call.structuredContent) });
    passages.push(...textsOf(call).map((text) => ({ text })));
    const unseen = (call.content ?? []).filter(({ type }) => type !== "text" && type !== "fileEdit");
    passages.push(...unseen.map(({ type }) => caution(`The result also has content that can't be shown: ${type}.`)));
  }
  return passages;
}

/** Goes by which sides the host names, since a side that is binary or unreadable has no text to go by. */
function titleOf(edit: FileEdit | undefined): string {
  const [from, to] = [edit?.before, edit?.after].map((side) => side && displayPath(`${side.uri}`));
  if (!from) return to ? `Creates ${to}` : "Changes a file that the host doesn't name";
  if (!to) return `Deletes ${from}`;
  return from === to ? `Changes ${to}` : `Moves ${from} to ${to}`;
}

function passagesOf({ before = "", after = "", binary, unreadable }: FileChange): Passage[] {
  if (binary) return [caution("It is binary, so the change can't be shown.")];
  const hunks = hunksOf(before, after).slice(0, -1);
  const diff = hunks ? [{ text: hunks, styleOf: styleOfDiffLine }] : [];
  if (!unreadable) return diff;
  const what = hunks ? "What it holds now is unreadable, so all its new text is shown." : "The change is unreadable.";
  return [caution(`${what} ${causeOf(unreadable)}`), ...diff];
}

/** A request in a few words. */
export function gistOf(input: PendingInput): string {
  if (input.kind !== "question") {
    const { displayName } = input.toolCall;
    return `${displayName}: ${withoutName(displayName, summaryOf(input.toolCall))}`;
  }
  const { message, questions, url } = input.request;
  return `${questions?.[0]?.message ?? message ?? url ?? ""}`;
}
