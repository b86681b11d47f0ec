import { createHash } from "node:crypto";
import type { Answer, PendingInput, PendingQuestion, Result } from "@ahp/client";
import { usage } from "../failure.js";
import { count } from "../output/table.js";
import { choose, optionsOf } from "./interview.js";
import { hintFor, parseAnswer } from "./questions.js";

/** Short enough to type. It changes when the request does, so an answer by id holds only for what was listed. */
export const shortIdOf = ({ id }: PendingInput): string => createHash("sha256").update(id).digest("hex").slice(0, 8);

export function approve(input: PendingInput, optionId: string | undefined): Promise<Result<void>> {
  if (input.kind === "authentication")
    throw usage("That is a sign-in, which ahp can't do. Deny it, or use another client.");
  if (input.kind === "question") throw usage("That is a question. Use `ahp inbox answer`.");
  if (optionId === undefined) return input.approve();
  const offered = optionsOf(input).filter(({ kind }) => kind === "approve");
  const option = offered.find(({ id }) => id === optionId);
  if (option) return choose(input, option);
  throw usage(
    `${optionId} is not a way to approve that. It offers ${offered.map(({ id }) => id).join(", ") || "none"}.`,
  );
}

export const deny = (input: PendingInput): Promise<Result<void>> =>
  input.kind === "confirmation" ? input.deny() : input.decline();

export function answer(input: PendingInput, words: readonly string[]): Promise<Result<void>> {
  if (input.kind !== "question") throw usage("That is no question. Use `ahp inbox approve` or `ahp inbox deny`.");
  return input.answer(Object.fromEntries(answersTo(input, words)));
}

function answersTo({ request: { questions = [] } }: PendingQuestion, words: readonly string[]): [string, Answer][] {
  if (words.length !== questions.length) {
    throw usage(`That takes ${count(questions.length, "answer")}. Quote each, and give "" for a default.`);
  }
  return questions.map((question, index) => {
    const given = parseAnswer(question, words[index]?.trim() ?? "");
    if (given === undefined) throw usage(`Answer ${index + 1} must be ${hintFor(question)}: ${question.message}`);
    return [question.id, given];
  });
}
