import { setImmediate } from "node:timers/promises";
import type {
  Answer,
  ChatInputQuestion,
  PendingAuthentication,
  PendingConfirmation,
  PendingQuestion,
  Problem,
  Result,
} from "@ahp/client";
import type { Context } from "../context.js";
import { ExitCode, Failure } from "../failure.js";
import type { Keyboard } from "./keyboard.js";
import { hintFor, parseAnswer, parseYesOrNo } from "./questions.js";
import { plain, textsOf } from "./tool-text.js";

/** Answers what a turn asks, one request at a time: from the keyboard if there is one, else by refusing. */
export class Responder {
  readonly #context: Context;
  readonly #keyboard?: Keyboard;
  readonly #approvesAll: boolean;
  /** Resolves when nothing is being asked. Other output waits, so that it can't come between a request and its prompt. */
  idle: Promise<void> = Promise.resolve();
  /** Why the latest answer wasn't taken. */
  refusal?: Problem;

  constructor(context: Context, keyboard: Keyboard | undefined, approvesAll: boolean) {
    this.#context = context;
    this.#keyboard = keyboard;
    this.#approvesAll = approvesAll;
  }

  readonly respond = async (input: PendingConfirmation | PendingQuestion): Promise<void> => {
    // Lets the text that leads up to the request be printed first.
    await setImmediate();
    const signal = AbortSignal.any([input.signal, this.#context.signal]);
    const responded = this.idle.then(async () => {
      if (input.kind === "question" || !this.#approvesAll) await this.#keyboard?.discardTyped(signal);
      if (signal.aborted) return;
      const result = await (input.kind === "confirmation" ? this.#confirm(input, signal) : this.#answer(input, signal));
      if (result) this.refusal = result.ok ? undefined : result.problem;
      else if (!this.#context.signal.aborted) this.#context.print.progress("That request is no longer open.");
    });
    this.idle = responded.catch(() => {});
    await responded;
  };

  readonly refuseSignIn = ({ toolCall }: PendingAuthentication): void => {
    const cause = `${toolCall.displayName} needs a sign-in, which ahp can't do.`;
    this.#context.stop(
      new Failure(ExitCode.Refused, `${cause} Sign in from another client of this host, and try again.`),
    );
  };

  async #confirm(input: PendingConfirmation, signal: AbortSignal): Promise<Result<void> | undefined> {
    const { print } = this.#context;
    const call = input.toolCall;
    if (this.#approvesAll) return input.approve();
    if (!this.#keyboard) {
      print.warning(`Denied ${call.displayName}, as there is no terminal to ask on. Pass --yes to approve tools.`);
      return input.deny("Nobody was there to approve it.");
    }
    const { toolInput } = call;
    const isResult = call.status === "pending-result-confirmation";
    const details = [
      `${call.displayName}: ${plain(call.invocationMessage)}`,
      typeof toolInput === "string" ? toolInput : toolInput?.uri,
      ...(isResult ? textsOf(call) : []),
    ];
    print.quote(details.filter(Boolean).join("\n"));
    const prompt = isResult ? "Give this result to the agent? [y/N]" : "Run this tool? [y/N]";
    for (;;) {
      const line = await this.#keyboard.ask(prompt, signal);
      if (signal.aborted) return undefined;
      const approved = line ? parseYesOrNo(line) : false;
      if (approved !== undefined) return approved ? input.approve() : input.deny();
    }
  }

  async #answer(input: PendingQuestion, signal: AbortSignal): Promise<Result<void> | undefined> {
    const { print } = this.#context;
    const { message, url, questions = [] } = input.request;
    const keyboard = this.#keyboard;
    if (!keyboard) {
      const asked = message ?? questions[0]?.message ?? url;
      print.warning(`Declined the agent's question, as there is no terminal to ask on: ${asked}`);
      return input.decline();
    }
    const preface = [message === questions[0]?.message ? undefined : message, url].filter(Boolean).join("\n");
    if (preface) print.quote(preface);
    const answers = new Map<string, Answer>();
    let isAccepted = questions.length > 0 || parseYesOrNo((await keyboard.ask("Accept? [y/N]", signal)) ?? "");
    for (const question of questions) {
      const answer = await this.#ask(keyboard, question, signal);
      isAccepted = answer !== undefined;
      if (answer === undefined) break;
      answers.set(question.id, answer);
    }
    if (signal.aborted) return undefined;
    return isAccepted ? input.answer(Object.fromEntries(answers)) : input.decline();
  }

  async #ask(keyboard: Keyboard, question: ChatInputQuestion, signal: AbortSignal): Promise<Answer | undefined> {
    const options = ("options" in question ? question.options : []).map(
      ({ label, description }, index) => `  ${index + 1}. ${label}${description ? `: ${description}` : ""}`,
    );
    this.#context.print.quote([question.message, ...options].join("\n"));
    for (;;) {
      const line = await keyboard.ask(`Answer (${hintFor(question)}):`, signal);
      if (line === undefined) return undefined;
      const answer = parseAnswer(question, line);
      if (answer !== undefined) return answer;
    }
  }
}
