import { setImmediate } from "node:timers/promises";
import type {
  HostConnection,
  PendingAuthentication,
  PendingConfirmation,
  PendingQuestion,
  Problem,
  Result,
} from "@ahp/client";
import type { Context } from "../context.js";
import { ExitCode, Failure } from "../failure.js";
import { gistOf } from "../requests/coverage.js";
import { Interview } from "../requests/interview.js";
import type { Keyboard } from "../requests/keyboard.js";

/** Answers what a turn asks, one request at a time: from the keyboard if there is one, else by refusing. */
export class Responder {
  readonly #context: Context;
  readonly #interview?: Interview;
  readonly #approvesAll: boolean;
  /** Resolves when nothing is being asked. Other output waits, so that it can't come between a request and its prompt. */
  idle: Promise<void> = Promise.resolve();
  /** Why the latest answer wasn't taken. */
  refusal?: Problem;

  constructor(context: Context, host: HostConnection, keyboard: Keyboard | undefined, approvesAll: boolean) {
    this.#context = context;
    this.#interview = keyboard && new Interview(context, host, keyboard);
    this.#approvesAll = approvesAll;
  }

  readonly respond = async (input: PendingConfirmation | PendingQuestion): Promise<void> => {
    // Lets the text that leads up to the request be printed first.
    await setImmediate();
    const responded = this.idle.then(async () => {
      if (input.signal.aborted || this.#context.signal.aborted) return;
      const result = await this.#answer(input);
      if (result) this.refusal = result.ok ? undefined : result.problem;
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

  #answer(input: PendingConfirmation | PendingQuestion): Promise<Result<void> | undefined> {
    const { print } = this.#context;
    if (input.kind === "confirmation" && this.#approvesAll) return input.approve();
    if (this.#interview) return this.#interview.put(input);
    if (input.kind === "question") {
      print.warning(`Declined the agent's question, as there is no terminal to ask on: ${gistOf(input)}`);
      return input.decline();
    }
    const { displayName } = input.toolCall;
    print.warning(`Denied ${displayName}, as there is no terminal to ask on. Pass --yes to approve tools.`);
    return input.deny("Nobody was there to approve it.");
  }
}
