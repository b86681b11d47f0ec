import type {
  ChatInputRequest,
  ResponsePart,
  ToolCallAuthRequiredState,
  ToolCallConfirmationState,
} from "@ahp/abstractions";
import { isObject } from "../support/plain-data.js";
import { callOf } from "../turns/parts.js";

/** What a part of a turn asks of a person. */
export type Request =
  | { readonly kind: "confirmation"; readonly asked: ToolCallConfirmationState }
  | { readonly kind: "authentication"; readonly asked: ToolCallAuthRequiredState }
  | { readonly kind: "question"; readonly asked: ChatInputRequest };

export function requestIn(part?: ResponsePart): Request | undefined {
  const call = callOf(part);
  if (call?.status === "pending-confirmation" || call?.status === "pending-result-confirmation") {
    return { kind: "confirmation", asked: call };
  }
  if (call?.status === "auth-required") return { kind: "authentication", asked: call };
  const isOpenQuestion = part?.kind === "inputRequest" && !part.response && isObject(part.request);
  return isOpenQuestion ? { kind: "question", asked: part.request } : undefined;
}

/** Fields that can change while a request stays the same one. */
const INCIDENTAL = ["_meta", "riskAssessment", "answers"];

/** A request's objects are never written to, so each is spelled out only once. */
const spellings = /* @__PURE__ */ new WeakMap<object, string>();

/** All that a request asks, so that an answer to one cannot be taken for an answer to another. */
export function keyOf({ asked }: Request): string {
  const spelling =
    spellings.get(asked) ??
    JSON.stringify(
      Object.entries(asked)
        .filter(([name, value]) => value !== undefined && !INCIDENTAL.includes(name))
        .sort(([a], [b]) => (a < b ? -1 : 1)),
    );
  spellings.set(asked, spelling);
  return spelling;
}

/** A prime that keeps each step of the hash an exact integer. */
const HASH_MODULUS = 35_184_372_088_777;

/** A short name for a request, which every client works out alike. */
export function idOf(chat: string, turnId: string, key: string): string {
  const text = JSON.stringify(turnId) + key;
  let hash = 0;
  for (let at = 0; at < text.length; at++) hash = (hash * 131 + text.charCodeAt(at)) % HASH_MODULUS;
  return `${chat}#${hash.toString(36)}`;
}
