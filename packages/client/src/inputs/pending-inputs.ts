import {
  type ActiveTurn,
  type ChatInputRequest,
  fail,
  type ToolCallAuthRequiredState,
  type ToolCallConfirmationState,
} from "@ahp/abstractions";
import type { Channel } from "../channels/types.js";
import type { HostConnection } from "../connection/types.js";
import { tooLate, wasLost } from "../sessions/problems.js";
import { contextOf } from "../support/context.js";
import { callbackThrew } from "../support/problems.js";
import { authentication, confirmation, question, type SendAnswer } from "./answers.js";
import { dispatchRepeatable } from "./repeatable.js";
import type { InputHandlers, PendingInput } from "./types.js";

type Request = ToolCallConfirmationState | ToolCallAuthRequiredState | ChatInputRequest;

interface Entry {
  readonly input: PendingInput;
  readonly closed: AbortController;
  handling: boolean;
  answered?: boolean;
}

/** Fields that can change while a request stays the same one. */
const INCIDENTAL = { _meta: 0, riskAssessment: 0, answers: 0 };

/** Keyed by all that each request asks, so that an answer to one cannot be taken for an answer to another. */
function openRequests(turn?: ActiveTurn): Map<string, Request> {
  const requests = new Map<string, Request>();
  for (const part of turn?.responseParts ?? []) {
    const call = part.kind === "toolCall" ? part.toolCall : undefined;
    const request =
      call?.status === "pending-confirmation" ||
      call?.status === "pending-result-confirmation" ||
      call?.status === "auth-required"
        ? call
        : part.kind === "inputRequest" && !part.response && part.request;
    if (request)
      requests.set(JSON.stringify([turn?.id, Object.entries({ ...request, ...INCIDENTAL }).sort(byName)]), request);
  }
  return requests;
}

const byName = ([a]: [string, unknown], [b]: [string, unknown]): number => (a < b ? -1 : 1);

function idOf(chat: string, key: string): string {
  let hash = 0;
  for (let at = 0; at < key.length; at++) hash = (hash * 131 + key.charCodeAt(at)) % 35_184_372_088_777;
  return `${chat}#${hash.toString(36)}`;
}

/** The app's handler for this kind of input, bound to it. */
function handlerFor(input: PendingInput, { onConfirm, onQuestion, onAuthenticate }: InputHandlers) {
  if (input.kind === "question") return onQuestion && (() => onQuestion(input));
  if (input.kind === "confirmation") return onConfirm && (() => onConfirm(input));
  return onAuthenticate && (() => onAuthenticate(input));
}

/** What one turn is waiting for, and who is seeing to it. */
export class PendingInputs {
  readonly #entries = new Map<string, Entry>();
  readonly #channel: Channel<"chat">;
  readonly #handlers: InputHandlers;
  readonly #host: HostConnection;
  readonly #session: string;
  readonly #onChange: () => void;

  constructor(
    host: HostConnection,
    session: string,
    channel: Channel<"chat">,
    handlers: InputHandlers,
    onChange: () => void,
  ) {
    this.#channel = channel;
    this.#handlers = handlers;
    this.#host = host;
    this.#session = session;
    this.#onChange = onChange;
  }

  /** Those that have neither an answer nor a handler at work on one. */
  get unattended(): PendingInput[] {
    return [...this.#entries.values()].flatMap((entry) => (entry.answered || entry.handling ? [] : [entry.input]));
  }

  update(turn?: ActiveTurn): void {
    const requests = openRequests(turn);
    for (const key of this.#entries.keys()) if (!requests.has(key)) this.#close(key);
    for (const [key, request] of requests) {
      if (!turn || this.#entries.has(key)) continue;
      const closed = new AbortController();
      const chat = this.#channel.uri;
      const common = { id: idOf(chat, key), session: this.#session, chat, signal: closed.signal };
      const send: SendAnswer = (answer) => this.#answer(key, entry, answer);
      let input: PendingInput;
      if (!("toolCallId" in request)) input = question(request, common, send);
      else if (request.status === "auth-required") input = authentication(turn.id, request, common, send, this.#host);
      else input = confirmation(turn.id, request, common, send);
      const handler = handlerFor(input, this.#handlers);
      const entry: Entry = { input, closed, handling: !!handler };
      this.#entries.set(key, entry);
      // The app's code stays out of the frame that is being handled.
      if (handler) void Promise.resolve().then(() => this.#handle(entry, handler));
    }
  }

  #close(key: string): void {
    const entry = this.#entries.get(key);
    this.#entries.delete(key);
    entry?.closed.abort();
  }

  async #handle(entry: Entry, handler: () => unknown): Promise<void> {
    const { input } = entry;
    try {
      if (!input.signal.aborted) await handler();
    } catch (cause) {
      // Giving up on a request that has closed, by throwing, is what its signal asks for.
      if (entry.answered || !input.signal.aborted)
        contextOf(this.#host).report(callbackThrew(`The ${input.kind} handler`, cause), cause);
      void (input.kind === "confirmation" ? input.deny() : input.decline());
    }
    entry.handling = false;
    this.#onChange();
  }

  async #answer(key: string, entry: Entry, answer: Parameters<SendAnswer>[0]): ReturnType<SendAnswer> {
    const { signal } = entry.closed;
    if (entry.answered || signal.aborted) return fail(tooLate("The request has been answered, or is no longer open."));
    entry.answered = true;
    const result = await (typeof answer === "function"
      ? answer()
      : dispatchRepeatable(this.#host, this.#channel, (_, { activeTurn }) =>
          !signal.aborted && openRequests(activeTurn).has(key) ? answer : undefined,
        ));
    // If the request is open after that, it is asked afresh. A refused answer would only be refused again.
    if (!result.ok && !wasLost(result.problem)) entry.answered = false;
    else if (!signal.aborted) this.#close(key);
    this.#onChange();
    return result;
  }
}
