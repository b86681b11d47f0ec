import type * as acp from "@agentclientprotocol/sdk";
import { AhpError, type UsageInfo } from "@ahp/abstractions";
import type { AgentTurn } from "@ahp/host";
import { type PromptEnd, promptEnd } from "../answers.js";
import type { Connection } from "../connection.js";
import { type Setup, startTimeout } from "../options.js";
import { ignoredCancel, modelFailed, silent } from "../problems.js";
import { askQuestion } from "./questions.js";
import { Reply } from "./reply.js";
import { ToolCall } from "./tool-call.js";
import { ToolRecord } from "./tool-record.js";

const EARLY_ENDS = new Map([
  ["max_tokens", "The reply was cut short: the model reached its limit of tokens."],
  ["max_turn_requests", "The agent stopped: it reached its limit of model calls for one turn."],
  ["refusal", "The model refused to go on."],
]);

/** One prompt, from when it is sent until it is answered. That may be after its turn has been cancelled. */
export class Exchange {
  readonly #setup: Setup;
  readonly #connection: Connection;
  readonly #turn: AgentTurn;
  readonly #reply: Reply;
  readonly #calls = new Map<string, ToolCall>();
  /** Those of the turn before, whose calls the agent may end late. */
  readonly #earlierCallIds: ReadonlySet<string>;
  #openQuestions = 0;
  #lastHeardAt = 0;
  #cancelTimer = () => {};
  #hasFailed = false;
  #context: { used: number; size: number } | undefined;

  constructor(setup: Setup, connection: Connection, turn: AgentTurn, earlierCallIds: ReadonlySet<string>) {
    this.#earlierCallIds = earlierCallIds;
    this.#setup = setup;
    this.#connection = connection;
    this.#turn = turn;
    this.#reply = new Reply(turn);
  }

  get callIds(): ReadonlySet<string> {
    return new Set(this.#calls.keys());
  }

  async run(
    sessionId: string,
    prompt: readonly acp.ContentBlock[],
    usageOf: (end: PromptEnd) => UsageInfo | undefined,
  ): Promise<void> {
    const { signal } = this.#turn;
    const cancel = () => this.#cancel(sessionId);
    signal.addEventListener("abort", cancel);
    this.#heard();
    this.#watchSilence(this.#setup.silenceTimeoutMs);
    try {
      const end = await this.#connection.request("session/prompt", { sessionId, prompt }, promptEnd);
      this.#finish(end.stopReason, usageOf(end));
    } finally {
      signal.removeEventListener("abort", cancel);
      this.#cancelTimer();
      for (const call of this.#calls.values()) call.close();
    }
  }

  update(update: acp.SessionUpdate): Promise<void> | undefined {
    if (this.#turn.signal.aborted) return undefined;
    this.#heard();
    this.#hasFailed ||= this.#connection.quirks.failureSign?.safeParse(update._meta).success ?? false;
    if (update.sessionUpdate === "usage_update") this.#context = { used: update.used, size: update.size };
    if (update.sessionUpdate === "tool_call" || update.sessionUpdate === "tool_call_update") {
      this.#callFor(update)?.update(update);
    }
    return this.#reply.write(update);
  }

  permission(request: acp.RequestPermissionRequest, signal: AbortSignal): Promise<acp.RequestPermissionResponse> {
    const known = this.#calls.get(request.toolCall.toolCallId);
    const call = known?.isOpen ? known : this.#startCall(request.toolCall);
    return this.#whileAsking(call.confirm(request, signal));
  }

  question(request: acp.CreateElicitationRequest, signal: AbortSignal): Promise<acp.CreateElicitationResponse> {
    return this.#whileAsking(askQuestion(this.#turn, request, signal));
  }

  async #whileAsking<T>(answer: Promise<T>): Promise<T> {
    this.#openQuestions++;
    try {
      return await answer;
    } finally {
      this.#openQuestions--;
      this.#heard();
    }
  }

  /** Some models use an id again, and some agents patch a call that they never announced. */
  #callFor(update: acp.ToolCallUpdate & { sessionUpdate: string }): ToolCall | undefined {
    const known = this.#calls.get(update.toolCallId);
    if (update.sessionUpdate === "tool_call") return known?.isOpen ? known : this.#startCall(update);
    return known ?? (this.#earlierCallIds.has(update.toolCallId) ? undefined : this.#startCall(update));
  }

  #startCall(first: acp.ToolCallUpdate): ToolCall {
    const record = new ToolRecord(this.#connection.cwd, this.#connection.quirks);
    const call = new ToolCall(this.#turn, this.#setup.clock, record, first);
    this.#calls.set(first.toolCallId, call);
    return call;
  }

  #finish(stopReason: string, usage: UsageInfo | undefined): void {
    const turn = this.#turn;
    if (usage || this.#context) turn.usage({ ...usage, _meta: this.#context && { context: this.#context } });
    const isWordedAsFailure = this.#connection.quirks.failureWording?.test(this.#reply.lastMessage);
    if (this.#hasFailed || (isWordedAsFailure && !usage?.outputTokens)) {
      throw new AhpError(modelFailed(this.#setup.displayName, this.#connection.hideSecrets(this.#reply.lastMessage)));
    }
    if (stopReason === "cancelled") turn.cancel();
    else if (stopReason !== "end_turn") turn.notice(EARLY_ENDS.get(stopReason) ?? `The agent stopped: ${stopReason}.`);
  }

  #cancel(sessionId: string): void {
    this.#cancelTimer();
    this.#connection.cancel(sessionId);
    this.#cancelTimer = startTimeout(this.#setup.clock, this.#setup.cancelTimeoutMs, () => {
      this.#connection.report(ignoredCancel(this.#setup));
      void this.#connection.stop();
    });
  }

  #heard(): void {
    this.#lastHeardAt = this.#setup.clock.now();
  }

  /** A build may print nothing for an hour, and a user may be at lunch, so neither counts as silence. */
  #watchSilence(delayMs: number): void {
    const { clock, silenceTimeoutMs } = this.#setup;
    this.#cancelTimer = startTimeout(clock, delayMs, () => {
      if (this.#openQuestions > 0 || [...this.#calls.values()].some((call) => call.isOpen)) this.#heard();
      const leftMs = this.#lastHeardAt + silenceTimeoutMs - clock.now();
      if (leftMs > 0) this.#watchSilence(leftMs);
      else void this.#connection.stop(silent(this.#setup));
    });
  }
}
