import { type ActiveTurn, type ChatInputRequest, fail, type ToolCallConfirmationState } from "@ahp/abstractions";
import type { Channel, HostConnection } from "../host/types.js";
import { callbackThrew } from "../wire/problems.js";
import { confirmation, question, type SendAnswer } from "./answers.js";
import { tooLate, wasLost } from "./problems.js";
import { dispatchRepeatable } from "./repeatable.js";
import type { PendingInput, TurnOptions } from "./types.js";

interface Entry {
  readonly input: PendingInput;
  readonly closed: AbortController;
  handling: boolean;
  answered?: boolean;
}

/** Fields that can change while a request stays the same one. */
const INCIDENTAL = { _meta: 0, riskAssessment: 0, answers: 0 };

/** Keyed by all that each request asks, so that an answer to one cannot be taken for an answer to another. */
function openRequests(turn?: ActiveTurn): Map<string, ToolCallConfirmationState | ChatInputRequest> {
  const requests = new Map<string, ToolCallConfirmationState | ChatInputRequest>();
  for (const part of turn?.responseParts ?? []) {
    const call = part.kind === "toolCall" ? part.toolCall : undefined;
    const request =
      call?.status === "pending-confirmation" || call?.status === "pending-result-confirmation"
        ? call
        : part.kind === "inputRequest" && !part.response && part.request;
    if (request)
      requests.set(JSON.stringify([turn?.id, Object.entries({ ...request, ...INCIDENTAL }).sort(byName)]), request);
  }
  return requests;
}

const byName = ([a]: [string, unknown], [b]: [string, unknown]): number => (a < b ? -1 : 1);

/** What one turn is waiting for, and who is seeing to it. */
export class PendingInputs {
  readonly #entries = new Map<string, Entry>();
  readonly #channel: Channel<"chat">;
  readonly #handlers: TurnOptions;
  readonly #host: HostConnection;
  readonly #onChange: () => void;

  constructor(host: HostConnection, channel: Channel<"chat">, handlers: TurnOptions, onChange: () => void) {
    this.#channel = channel;
    this.#handlers = handlers;
    this.#host = host;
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
      const send: SendAnswer = (action) => this.#answer(key, entry, action);
      const input =
        "toolCallId" in request
          ? confirmation(turn.id, request, closed.signal, send)
          : question(request, closed.signal, send);
      const { onConfirm, onQuestion } = this.#handlers;
      const entry: Entry = { input, closed, handling: !!(input.kind === "question" ? onQuestion : onConfirm) };
      this.#entries.set(key, entry);
      // The app's code stays out of the frame that is being handled.
      if (entry.handling) void Promise.resolve().then(() => this.#handle(entry));
    }
  }

  #close(key: string): void {
    const entry = this.#entries.get(key);
    this.#entries.delete(key);
    entry?.closed.abort();
  }

  async #handle(entry: Entry): Promise<void> {
    const { input } = entry;
    const { onConfirm, onQuestion } = this.#handlers;
    try {
      if (!input.signal.aborted) await (input.kind === "question" ? onQuestion?.(input) : onConfirm?.(input));
    } catch (cause) {
      // Giving up on a request that has closed, by throwing, is what its signal asks for.
      if (entry.answered || !input.signal.aborted)
        this.#host.runtime.report(callbackThrew(`The ${input.kind} handler`, cause), cause);
      void (input.kind === "question" ? input.decline() : input.deny());
    }
    entry.handling = false;
    this.#onChange();
  }

  async #answer(key: string, entry: Entry, action: Parameters<SendAnswer>[0]): ReturnType<SendAnswer> {
    const { signal } = entry.closed;
    if (entry.answered || signal.aborted) return fail(tooLate("The request has been answered, or is no longer open."));
    entry.answered = true;
    const result = await dispatchRepeatable(this.#host, this.#channel, (_, { activeTurn }) =>
      !signal.aborted && openRequests(activeTurn).has(key) ? action : undefined,
    );
    // If the request is open after that, it is asked afresh. A refused answer would only be refused again.
    if (!result.ok && !wasLost(result.problem)) entry.answered = false;
    else if (!signal.aborted) this.#close(key);
    this.#onChange();
    return result;
  }
}
