import { type ActiveTurn, type ChatState, fail, type ResponsePart, type Result } from "@ahp/abstractions";
import type { Channel } from "../channels/types.js";
import type { HostConnection } from "../connection/types.js";
import { contextOf } from "../support/context.js";
import { callbackThrew } from "../support/problems.js";
import { approveOwnCall } from "../tools/own-calls.js";
import { changedIndexes, partsOf } from "../turns/parts.js";
import { pendingInput, type SendAnswer } from "./answers.js";
import { ownWait } from "./own-wait.js";
import { tooLate, wasLost } from "./problems.js";
import { idOf, keyOf, type Request, requestIn } from "./requests.js";
import type { InputHandlers, PendingInput } from "./types.js";

/** Whom a chat's requests are for: a turn's handle, or an inbox. */
export interface InputOwner {
  readonly host: HostConnection;
  readonly session: Channel<"session">;
  readonly handlers: InputHandlers;
  /** Called when a request may have opened, closed, or been taken up or left by a handler. */
  readonly onChange: () => void;
}

interface Entry {
  readonly key: string;
  readonly input: PendingInput;
  readonly closed: AbortController;
  /** Its part as it was last seen, and where. */
  part?: ResponsePart;
  index: number;
  /** Who is seeing to it: the SDK, which approves the calls of some of the app's own tools, or the app's handler. */
  takenBy?: "sdk" | "handler";
  isAnswered?: boolean;
}

/** The app's handler for this kind of input, bound to it. */
export function handlerFor(input: PendingInput, { onConfirm, onQuestion, onAuthenticate }: InputHandlers) {
  if (input.kind === "question") return onQuestion && (() => onQuestion(input));
  if (input.kind === "confirmation") return onConfirm && (() => onConfirm(input));
  return onAuthenticate && (() => onAuthenticate(input));
}

/** What one chat's running turn waits for, and who is seeing to it. */
export class ChatInputs {
  readonly #owner: InputOwner;
  readonly #chat: Channel<"chat">;
  readonly #entries = new Map<string, Entry>();
  /** The open requests, by the index of their part. */
  readonly #requests = new Map<number, Request>();
  #turnId?: string;
  #seenParts: readonly ResponsePart[] = [];

  constructor(owner: InputOwner, chat: Channel<"chat">) {
    this.#owner = owner;
    this.#chat = chat;
  }

  get isEmpty(): boolean {
    return !this.#entries.size;
  }

  /** Those that a person has yet to answer. */
  get unanswered(): PendingInput[] {
    return this.#list((entry) => entry.takenBy !== "sdk");
  }

  /** Those that have neither an answer nor a handler at work on one. */
  get unattended(): PendingInput[] {
    return this.#list((entry) => !entry.takenBy);
  }

  /** With no turn, every request closes. */
  update(turn?: ActiveTurn): void {
    const parts = partsOf(turn);
    // A request that has lost its entry, through an answer that did not close it, needs a new one.
    const eachHasEntry = this.#entries.size === this.#requests.size;
    if (parts === this.#seenParts && eachHasEntry) return;
    const earlier = [...this.#entries.values()];
    if (!turn || turn.id !== this.#turnId) {
      this.#requests.clear();
      this.#seenParts = [];
      this.#entries.clear();
    }
    this.#turnId = turn?.id;
    const changed = changedIndexes(this.#seenParts, parts);
    for (const index of changed) {
      const request = requestIn(parts[index]);
      if (request) this.#requests.set(index, request);
      else this.#requests.delete(index);
    }
    this.#seenParts = parts;
    for (const index of eachHasEntry ? changed : this.#requests.keys()) {
      const request = this.#requests.get(index);
      if (!turn || !request || !parts[index]) continue;
      const entry = this.#entries.get(keyOf(request)) ?? this.#open(turn.id, request);
      entry.index = index;
      entry.part = parts[index];
    }
    // Closing runs the app's listeners, so it comes last.
    for (const entry of earlier.filter(({ index, part }) => parts[index] !== part)) this.#close(entry);
  }

  #list(isWanted: (entry: Entry) => boolean): PendingInput[] {
    const entries = [...this.#entries.values()].filter((entry) => !entry.isAnswered && isWanted(entry));
    // The optimistic state shows an answer that another handle of this connection has given.
    const state = entries.length ? this.#chat.getSnapshot().state : undefined;
    const parts = partsOf(state?.activeTurn);
    return entries
      .filter((entry) => state && (parts[entry.index] === entry.part || this.#isOpenIn(state, entry)))
      .map(({ input }) => input);
  }

  #isOpenIn({ activeTurn }: ChatState, { key, index, input }: Entry): boolean {
    const parts = partsOf(activeTurn);
    const asksIt = (part?: ResponsePart): boolean => {
      const request = requestIn(part);
      return !!request && keyOf(request) === key;
    };
    return !input.signal.aborted && activeTurn?.id === this.#turnId && (asksIt(parts[index]) || parts.some(asksIt));
  }

  #open(turnId: string, request: Request): Entry {
    const { host, session } = this.#owner;
    const chat = this.#chat.uri;
    const key = keyOf(request);
    const closed = new AbortController();
    const common = { id: idOf(chat, turnId, key), session: session.uri, chat, signal: closed.signal };
    const send: SendAnswer = (answer) => this.#answer(entry, answer);
    const entry: Entry = { key, closed, index: 0, input: pendingInput(request, { host, turnId, common, send }) };
    this.#entries.set(key, entry);
    const approval =
      request.kind === "confirmation" && approveOwnCall(host, { session: session.uri, chat, turnId }, request.asked);
    if (approval) void this.#awaitApproval(entry, approval);
    else void this.#handle(entry);
    return entry;
  }

  #close(entry: Entry): void {
    if (this.#entries.get(entry.key) === entry) this.#entries.delete(entry.key);
    entry.closed.abort();
  }

  /** If the host refuses the SDK's approval, the request is put to the app after all. */
  async #awaitApproval(entry: Entry, approval: Promise<Result<void>>): Promise<void> {
    entry.takenBy = "sdk";
    const result = await approval;
    entry.takenBy = undefined;
    if (result.ok || wasLost(result.problem)) this.#close(entry);
    else void this.#handle(entry);
    this.#owner.onChange();
  }

  async #handle(entry: Entry): Promise<void> {
    const { host, handlers, onChange } = this.#owner;
    const { input } = entry;
    const handler = handlerFor(input, handlers);
    if (!handler) return;
    entry.takenBy = "handler";
    // The app's code stays out of the frame that is being handled.
    await undefined;
    try {
      if (!input.signal.aborted) await handler();
    } catch (cause) {
      // Giving up on a request that has closed, by throwing, is what its signal asks for.
      if (entry.isAnswered || !input.signal.aborted) {
        contextOf(host).report(callbackThrew(`The ${input.kind} handler`, cause), cause);
      }
      void (input.kind === "confirmation" ? input.deny() : input.decline());
    }
    entry.takenBy = undefined;
    onChange();
  }

  async #answer(entry: Entry, answer: Parameters<SendAnswer>[0]): ReturnType<SendAnswer> {
    const { host, onChange } = this.#owner;
    if (entry.isAnswered || entry.input.signal.aborted) {
      return fail(tooLate("The request has been answered, or is no longer open."));
    }
    entry.isAnswered = true;
    const sending =
      typeof answer === "function"
        ? answer()
        : this.#chat.dispatch(
            (state, confirmed) =>
              this.#isOpenIn(confirmed, entry) && this.#isOpenIn(state, entry) ? answer : undefined,
            ownWait(host),
          );
    onChange();
    const result = await sending;
    // If the request is open after that, it is asked afresh. A refused answer would only be refused again.
    if (result.ok || wasLost(result.problem)) this.#close(entry);
    else entry.isAnswered = false;
    onChange();
    return result;
  }
}
