import type { FileChange } from "@ahp/client";
import { structuredPatch } from "diff";
import { memo } from "react";
import { revealed } from "./plain-text.js";

/** The cost of a diff grows with the square of this. Past it, the file is shown as replaced. */
const MOST_CHANGED_LINES = 1_000;

const TAGS: Record<string, "ins" | "del"> = { "+": "ins", "-": "del" };

function linesOf({ before = "", after = "" }: FileChange): string[] {
  const patch = structuredPatch("", "", before, after, "", "", { context: 3, maxEditLength: MOST_CHANGED_LINES });
  if (patch) return patch.hunks.flatMap(({ newStart, lines }) => [`@ line ${newStart}`, ...lines]);
  const marked = (mark: string, text: string) => (text ? text.split("\n").map((line) => mark + line) : []);
  return [...marked("-", before), ...marked("+", after)];
}

/** Lines of one kind share an element, so that a large file makes few of them. */
function runsOf(lines: readonly string[]) {
  const runs: { start: number; mark: string; text: string }[] = [];
  lines.forEach((line, start) => {
    const last = runs.at(-1);
    if (last?.mark === line.charAt(0)) last.text += `${line}\n`;
    else runs.push({ start, mark: line.charAt(0), text: `${line}\n` });
  });
  return runs;
}

function pathOf(uri: string): string {
  try {
    return revealed(decodeURIComponent(uri.replace(/^file:\/\/(?=\/)/, "")));
  } catch {
    return revealed(uri);
  }
}

function noteOn({ before, after, binary }: FileChange): string | undefined {
  if (binary) return "Not text, so the change can't be shown";
  if (before === undefined) return "New file";
  if (after === undefined) return "Deleted";
  return before === after ? "Same content" : undefined;
}

export const Diff = memo(({ change }: { change: FileChange }) => {
  const note = noteOn(change);
  const runs = runsOf(linesOf(change));
  return (
    <figure className="diff">
      <figcaption>
        <code>
          {change.previousUri && `${pathOf(change.previousUri)} → `}
          {pathOf(change.uri)}
        </code>
        {note && <span className="badge warn">{note}</span>}
      </figcaption>
      {runs.length > 0 && (
        <pre>
          {runs.map(({ start, mark, text }) => {
            const Tag = TAGS[mark] ?? "span";
            return <Tag key={start}>{revealed(text)}</Tag>;
          })}
        </pre>
      )}
    </figure>
  );
});
