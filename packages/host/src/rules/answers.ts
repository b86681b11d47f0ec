import type { ChatInputAnswer, ChatInputQuestion, ChatInputRequest } from "@ahp/abstractions";
import { type Refusal, unless } from "./admission.js";

const isWithin = (amount: number, { min = -Infinity, max = Infinity }: { min?: number; max?: number }): boolean =>
  amount >= min && amount <= max;

function fits(question: ChatInputQuestion, value: unknown, freeform: readonly string[] = []): boolean {
  switch (question.kind) {
    case "text":
      return isWithin(String(value).length, question);
    case "number":
    case "integer":
      return isWithin(Number(value), question) && (question.kind === "number" || Number.isInteger(value));
    case "single-select":
    case "multi-select": {
      const picked = [value].flat();
      const ids = new Set<unknown>(question.options.map(({ id }) => id));
      const isAllowed = question.allowFreeformInput || picked.every((id) => ids.has(id));
      const isEnough = question.kind === "single-select" || isWithin(picked.length + freeform.length, question);
      return isAllowed && isEnough;
    }
    default:
      return true;
  }
}

/** Whether the submitted answers, each of the right kind already, keep to their questions' options and bounds. */
export function boundsRefusal({ questions = [] }: ChatInputRequest, answers: Record<string, ChatInputAnswer>): Refusal {
  const unfit = questions.find((question) => {
    const answer = answers[question.id];
    if (answer?.state !== "submitted") return false;
    const { value } = answer;
    return !fits(question, value.value, "freeformValues" in value ? value.freeformValues : undefined);
  });
  return unless(!unfit, `The answer to "${unfit?.id}" is outside what the question allows.`);
}
