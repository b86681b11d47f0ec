import type { Answer, ChatInputOption, ChatInputQuestion } from "@ahp/client";

type Selection = Extract<ChatInputQuestion, { options: unknown }>;

/** What a question accepts, in a few words. */
export function hintFor(question: ChatInputQuestion): string {
  const { min, max, defaultValue, allowFreeformInput }: Record<string, unknown> = { ...question };
  const kinds: Record<string, string> = {
    boolean: "y or n",
    number: "a number",
    integer: "a whole number",
    "single-select": "an option's number",
    "multi-select": "options' numbers, with commas between",
  };
  return [
    kinds[question.kind] ?? "text",
    allowFreeformInput && "or your own words",
    min !== undefined && `at least ${min}`,
    max !== undefined && `at most ${max}`,
    defaultValue !== undefined && `default ${defaultValue}`,
  ]
    .filter(Boolean)
    .join(", ");
}

export function parseYesOrNo(line: string): boolean | undefined {
  if (/^y(es)?$/i.test(line)) return true;
  return /^no?$/i.test(line) ? false : undefined;
}

/** Gives nothing if the line is no answer to the question. A blank line takes the default. */
export function parseAnswer(question: ChatInputQuestion, line: string): Answer | undefined {
  if (!line) {
    if ("defaultValue" in question && question.defaultValue !== undefined) return question.defaultValue;
    return question.required ? undefined : { state: "skipped" };
  }
  switch (question.kind) {
    case "boolean":
      return parseYesOrNo(line);
    case "number":
    case "integer": {
      const value = Number(line);
      const isValid = question.kind === "integer" ? Number.isInteger(value) : Number.isFinite(value);
      return isValid && isWithin(value, question) ? value : undefined;
    }
    case "single-select":
    case "multi-select":
      return parseSelection(question, line);
    default:
      return isWithin(line.length, question) ? line : undefined;
  }
}

const isWithin = (size: number, { min = -Infinity, max = Infinity }: { min?: number; max?: number }): boolean =>
  size >= min && size <= max;

const optionFor = (options: readonly ChatInputOption[], word: string): ChatInputOption | undefined =>
  (/^\d+$/.test(word) ? options[Number(word) - 1] : undefined) ??
  options.find(({ id, label }) => id === word || label.toLowerCase() === word.toLowerCase());

function parseSelection(question: Selection, line: string): Answer | undefined {
  const { options, allowFreeformInput } = question;
  if (question.kind === "single-select") {
    const option = optionFor(options, line);
    if (option || !allowFreeformInput) return option?.id;
    return { state: "submitted", value: { kind: "text", value: line } };
  }
  const words = line
    .split(",")
    .map((word) => word.trim())
    .filter(Boolean);
  const value = [...new Set(words.flatMap((word) => optionFor(options, word)?.id ?? []))];
  const freeformValues = words.filter((word) => !optionFor(options, word));
  if (!isWithin(value.length + freeformValues.length, question)) return undefined;
  if (!freeformValues.length) return value;
  return allowFreeformInput
    ? { state: "submitted", value: { kind: "selected-many", value, freeformValues } }
    : undefined;
}

/** The question, with its options numbered. */
export function textOfQuestion(question: ChatInputQuestion): string {
  const options = ("options" in question ? question.options : []).map(
    ({ label, description }, index) => `  ${index + 1}. ${label}${description ? `: ${description}` : ""}`,
  );
  return [question.message, ...options].join("\n");
}
