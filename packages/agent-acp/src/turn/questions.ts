import {
  CreateElicitationRequest,
  type CreateElicitationResponse,
  ElicitationPropertySchema,
  type EnumOption,
  MultiSelectItems,
} from "@agentclientprotocol/sdk";
import type { ChatInputOption, ChatInputQuestion } from "@ahp/abstractions";
import type { AgentTurn } from "@ahp/host";

const optionsOf = (choices: readonly (string | EnumOption)[]): ChatInputOption[] =>
  choices.map((choice) =>
    typeof choice === "string"
      ? { id: choice, label: choice }
      : { id: choice.const, label: choice.title, description: choice.description ?? undefined },
  );

/** Gives `undefined` for a kind of field that AHP has no question for. */
function questionOf(id: string, field: ElicitationPropertySchema, required: boolean): ChatInputQuestion | undefined {
  const [title, description] = [field.title, field.description].map((text) => (text ? String(text) : undefined));
  const common = { id, title, message: description ?? title ?? id, required };
  if (ElicitationPropertySchema.isString(field)) {
    const choices = field.oneOf ?? field.enum;
    if (choices) return { ...common, kind: "single-select", options: optionsOf(choices), allowFreeformInput: false };
    const limits = { min: field.minLength ?? undefined, max: field.maxLength ?? undefined };
    return {
      ...common,
      ...limits,
      kind: "text",
      format: field.format ?? undefined,
      defaultValue: field.default ?? undefined,
    };
  }
  if (ElicitationPropertySchema.isNumber(field) || ElicitationPropertySchema.isInteger(field)) {
    const limits = { min: field.minimum ?? undefined, max: field.maximum ?? undefined };
    return { ...common, ...limits, kind: field.type, defaultValue: field.default ?? undefined };
  }
  if (ElicitationPropertySchema.isBoolean(field)) {
    return { ...common, kind: "boolean", defaultValue: field.default ?? undefined };
  }
  if (!ElicitationPropertySchema.isArray(field)) return undefined;
  const { items } = field;
  const choices = MultiSelectItems.isTitled(items) ? items.anyOf : MultiSelectItems.isString(items) && items.enum;
  if (!choices) return undefined;
  const limits = { min: field.minItems ?? undefined, max: field.maxItems ?? undefined };
  return { ...common, ...limits, kind: "multi-select", options: optionsOf(choices), allowFreeformInput: false };
}

/** Gives `undefined` for a request that no user could answer. */
function requestOf(request: CreateElicitationRequest): Parameters<AgentTurn["ask"]>[0] | undefined {
  const { message } = request;
  // Clients open the URL, so it must be a web page.
  if (CreateElicitationRequest.isUrl(request)) {
    return /^https?:\/\//i.test(request.url) ? { message, url: request.url } : undefined;
  }
  if (!CreateElicitationRequest.isForm(request)) return undefined;
  const { properties = {}, required } = request.requestedSchema;
  const questions = Object.entries(properties).flatMap(
    ([id, field]) => questionOf(id, field, required?.includes(id) ?? false) ?? [],
  );
  const hasAllRequired = (required ?? []).every((id) => questions.some((question) => question.id === id));
  return hasAllRequired ? { message, questions } : undefined;
}

export async function askQuestion(
  turn: AgentTurn,
  request: CreateElicitationRequest,
  signal: AbortSignal,
): Promise<CreateElicitationResponse> {
  const asked = requestOf(request);
  if (!asked) {
    turn.notice(`The agent asked a question that can't be shown, so it was declined: ${request.message}`);
    return { action: "decline" };
  }
  const { response, values } = await turn.ask(asked, { signal });
  return response === "accept" && asked.questions ? { action: "accept", content: values } : { action: response };
}
