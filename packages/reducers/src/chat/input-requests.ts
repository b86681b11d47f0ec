import type {
  ChatInputAnswer,
  ChatInputAnswerChangedAction,
  ChatInputCompletedAction,
  ChatInputRequest,
  ChatState,
  InputRequestResponsePart,
  ResponsePart,
} from "@ahp/abstractions";
import { replaceAt, upsert } from "../shared/lists.js";
import { compact, patch } from "../shared/objects.js";
import { editParts } from "./parts.js";
import { isOpenRequest, refreshAsUnread, refreshStatus } from "./status.js";

type Answers = Record<string, ChatInputAnswer>;

const isOpen =
  (requestId: string) =>
  (part: ResponsePart): part is InputRequestResponsePart =>
    isOpenRequest(part) && part.request.id === requestId;

export function requestInput(state: ChatState, request: ChatInputRequest): ChatState {
  const matches = isOpen(request.id);
  const next = editParts(state, state.activeTurn, (parts) => {
    const answers = request.answers ?? parts.find(matches)?.request.answers;
    return upsert(parts, { kind: "inputRequest", request: patch(request, { answers }) }, matches);
  });
  return next === state ? state : refreshAsUnread(next);
}

export const changeAnswer = (
  state: ChatState,
  { requestId, questionId, answer }: ChatInputAnswerChangedAction,
): ChatState =>
  editAnswers(state, requestId, (answers) => {
    // Hosts store by assignment, which cannot create this key.
    const storable = questionId !== "__proto__" || Object.hasOwn(answers, questionId);
    const { [questionId]: _previous, ...others } = answers;
    return answer && storable ? { ...answers, [questionId]: answer } : others;
  });

export function completeInput(state: ChatState, action: ChatInputCompletedAction): ChatState {
  const merge = (answers: Answers) => ({ ...answers, ...action.answers });
  const next = editAnswers(state, action.requestId, merge, action.response);
  return next === state ? state : refreshStatus(next);
}

const editAnswers = (
  state: ChatState,
  requestId: string,
  edit: (answers: Answers) => Answers,
  response?: InputRequestResponsePart["response"],
): ChatState =>
  editParts(state, state.activeTurn, (parts) => {
    const part = parts.find(isOpen(requestId));
    if (!part) return parts;
    const edited = edit(part.request.answers ?? {});
    const answers = Object.keys(edited).length ? edited : undefined;
    const request = patch(part.request, { answers });
    return replaceAt(parts, parts.indexOf(part), compact({ ...part, request, response }));
  });
