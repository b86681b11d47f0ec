import type { ChatInputAnswer, ChatInputAnswerValue } from "@ahp/abstractions";
import type { AgentTurn } from "../agent.js";
import { findQuestion } from "../rules/turn-parts.js";
import { nextTask } from "../support/next-task.js";
import type { ChatStep, TurnWriter } from "./turn-writer.js";

/** What a user typed in place of an option counts as their choice. */
function plainValue(answer: ChatInputAnswerValue) {
  if (answer.kind === "selected") return answer.value || (answer.freeformValues?.[0] ?? "");
  return answer.kind === "selected-many" ? [...answer.value, ...(answer.freeformValues ?? [])] : answer.value;
}

const valuesOf = (answers: Record<string, ChatInputAnswer>) =>
  Object.fromEntries(
    Object.entries(answers).flatMap(([id, answer]) =>
      answer.state === "submitted" ? [[id, plainValue(answer.value)]] : [],
    ),
  );

export async function ask(
  writer: TurnWriter,
  ...[request, options]: Parameters<AgentTurn["ask"]>
): ReturnType<AgentTurn["ask"]> {
  const requestId = crypto.randomUUID();
  const answeredIn = ({ action, after }: ChatStep) =>
    action.type === "chat/inputCompleted" ? findQuestion(after.activeTurn, requestId) : undefined;
  const answered = writer.watch(requestId, answeredIn, options?.signal);
  writer.guard(() => {
    const copy = { ...writer.take(request), id: requestId };
    void writer.write(({ emit }) => emit({ type: "chat/inputRequested", request: copy }));
  });
  const part = await answered;
  if (part?.response) {
    const answers = structuredClone(part.request.answers ?? {});
    return { response: part.response, values: valuesOf(answers), answers };
  }
  await writer.write(({ turn, emit }) => {
    const isOpen = findQuestion(turn, requestId)?.response === undefined;
    if (isOpen) emit({ type: "chat/inputCompleted", requestId, response: "cancel" });
  });
  await nextTask();
  return { response: "cancel", values: {}, answers: {} };
}
