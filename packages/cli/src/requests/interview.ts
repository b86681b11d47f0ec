import type {
  Answer,
  ChatInputQuestion,
  ConfirmationOption,
  HostConnection,
  PendingAuthentication,
  PendingConfirmation,
  PendingInput,
  PendingQuestion,
  Result,
} from "@ahp/client";
import type { Context } from "../context.js";
import { quote } from "../output/quote.js";
import { coverageOf } from "./coverage.js";
import type { Keyboard } from "./keyboard.js";
import { hintFor, parseAnswer, parseYesOrNo, textOfQuestion } from "./questions.js";

/** The host's verdict on the answer, or nothing if none was given. */
type Outcome = Promise<Result<void> | undefined>;

export const optionsOf = ({ toolCall }: PendingConfirmation): readonly ConfirmationOption[] =>
  ("options" in toolCall && toolCall.options) || [];

export const choose = (input: PendingConfirmation, { id, kind }: ConfirmationOption): Promise<Result<void>> =>
  kind === "approve" ? input.approve({ optionId: id }) : input.deny(undefined, { optionId: id });

/** Puts one request at a time to the user. */
export class Interview {
  readonly #context: Context;
  readonly #host: HostConnection;
  readonly #keyboard: Keyboard;
  readonly #maySkip: boolean;

  /** With `maySkip`, giving no answer leaves a request open. Otherwise that refuses it. */
  constructor(context: Context, host: HostConnection, keyboard: Keyboard, maySkip = false) {
    this.#context = context;
    this.#host = host;
    this.#keyboard = keyboard;
    this.#maySkip = maySkip;
  }

  async put(input: PendingInput): Outcome {
    const { print, signal: stopping } = this.#context;
    const signal = AbortSignal.any([input.signal, stopping]);
    let result: Awaited<Outcome>;
    if (input.kind === "confirmation") result = await this.#confirm(input, signal);
    else result = await (input.kind === "question" ? this.#answer(input, signal) : this.#excuse(input, signal));
    if (!result && input.signal.aborted && !stopping.aborted) print.progress("That request is no longer open.");
    return result;
  }

  async #confirm(input: PendingConfirmation, signal: AbortSignal): Outcome {
    const { print } = this.#context;
    const passages = await coverageOf(this.#context, this.#host, input.toolCall, signal);
    await this.#keyboard.discardTyped(signal);
    if (signal.aborted) return undefined;
    for (const { text, styleOf } of passages) quote(this.#context, text, styleOf);
    const options = optionsOf(input);
    for (const [index, { label }] of options.entries()) print.progress(`  ${index + 1}. ${label}`);
    const isResult = input.toolCall.status === "pending-result-confirmation";
    const choice = await this.#decide(isResult ? "Give this result to the agent?" : "Run this tool?", signal, options);
    if (choice === undefined) return undefined;
    if (typeof choice === "object") return choose(input, choice);
    return choice ? input.approve() : input.deny();
  }

  async #answer(input: PendingQuestion, signal: AbortSignal): Outcome {
    const { message, url, questions = [] } = input.request;
    await this.#keyboard.discardTyped(signal);
    if (signal.aborted) return undefined;
    const preface = [message === questions[0]?.message ? undefined : message, url].filter(Boolean).join("\n");
    if (preface) quote(this.#context, preface);
    if (!questions.length) {
      const isAccepted = await this.#decide("Accept?", signal);
      if (isAccepted === undefined) return undefined;
      return isAccepted ? input.answer({}) : input.decline();
    }
    const answers = new Map<string, Answer>();
    for (const question of questions) {
      const answer = await this.#ask(question, signal, this.#maySkip && !answers.size);
      if (answer === undefined) return signal.aborted || this.#maySkip ? undefined : input.decline();
      answers.set(question.id, answer);
    }
    return input.answer(Object.fromEntries(answers));
  }

  async #excuse(input: PendingAuthentication, signal: AbortSignal): Outcome {
    await this.#keyboard.discardTyped(signal);
    if (signal.aborted) return undefined;
    quote(this.#context, `${input.toolCall.displayName} needs a sign-in, which only another client can do.`);
    return (await this.#decide("Go on without the tool?", signal)) ? input.decline() : undefined;
  }

  async #decide(question: string, signal: AbortSignal, options: readonly ConfirmationOption[] = []) {
    const keys = this.#maySkip ? "[y/n, Enter skips]" : "[y/N]";
    for (;;) {
      const line = await this.#keyboard.ask(`${question} ${keys}${options.length ? " or a number:" : ""}`, signal);
      if (signal.aborted) return undefined;
      if (!line) return this.#maySkip ? undefined : false;
      const choice = parseYesOrNo(line) ?? (/^\d+$/.test(line) ? options[Number(line) - 1] : undefined);
      if (choice !== undefined) return choice;
      this.#context.print.progress(`Type y or n${options.length ? ", or an option's number" : ""}.`);
    }
  }

  async #ask(question: ChatInputQuestion, signal: AbortSignal, enterSkips: boolean): Promise<Answer | undefined> {
    quote(this.#context, textOfQuestion(question));
    for (;;) {
      const line = await this.#keyboard.ask(
        `Answer (${hintFor(question)}${enterSkips ? "; Enter skips" : ""}):`,
        signal,
      );
      if (line === undefined || (enterSkips && !line)) return undefined;
      const answer = parseAnswer(question, line);
      if (answer !== undefined) return answer;
    }
  }
}
