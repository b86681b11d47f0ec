import type { Answer, ChatInputAnswer, ChatInputQuestion } from "@ahp/client";

/** What a field holds: its text, or the ids of the options that are ticked. A ticked boolean holds "true". */
export type Entry = readonly string[];

export const initialEntry = (asked: ChatInputQuestion): Entry =>
  "defaultValue" in asked && asked.defaultValue !== undefined && asked.defaultValue !== false
    ? [String(asked.defaultValue)]
    : [];

/** Why an entry can't be sent, in the cases that the browser does not check. Empty if it can. */
export function faultIn(asked: ChatInputQuestion, entry: Entry): string {
  if (asked.kind === "multi-select") {
    const least = Math.max(asked.min ?? 0, asked.required ? 1 : 0);
    if ((asked.required || entry.length > 0) && entry.length < least) return `Tick at least ${least}.`;
    return entry.length > (asked.max ?? Infinity) ? `Tick at most ${asked.max}.` : "";
  }
  if (asked.kind !== "text") return "";
  const [text = ""] = entry;
  if (asked.required && !text.trim()) return "Fill this in.";
  if (text && text.length < (asked.min ?? 0)) return `Use at least ${asked.min} characters.`;
  return "";
}

export function answerFrom({ kind }: ChatInputQuestion, entry: Entry): Answer {
  if (kind === "boolean") return entry.length > 0;
  if (!entry[0]) return { state: "skipped" };
  if (kind === "multi-select") return [...entry];
  return kind === "number" || kind === "integer" ? Number(entry[0]) : entry[0];
}

/** An answer in the words that its question used. */
export function describeAnswer(asked: ChatInputQuestion, answer?: ChatInputAnswer): string {
  if (!answer || answer.state === "skipped") return answer?.freeformValues?.join(", ") || "Skipped";
  const given = answer.value;
  if (given.kind === "boolean") return given.value ? "Yes" : "No";
  if (given.kind !== "selected" && given.kind !== "selected-many") return String(given.value);
  const options = "options" in asked ? asked.options : [];
  const labels = [given.value].flat().map((id) => options.find((option) => option.id === id)?.label ?? id);
  return [...labels, ...(given.freeformValues ?? [])].filter(Boolean).join(", ") || "None";
}
