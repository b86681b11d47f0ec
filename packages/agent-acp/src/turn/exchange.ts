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
import { ToolCalls } from "./tool-calls.js";
import { ToolRecord } from "./tool-record.js";
import { UnaskedCalls } from "./unasked-calls.js";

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
  readonly #calls: ToolCalls;
  readonly #unasked: UnaskedCalls | undefined;
  #openQuestions = 0;
  #lastHeardAt = 0;
  #cancelTimer = () => {};
  #hasFailed = false;
  #context: { used: number; size: number } | undefined;

  constructor(setup: Setup, connection: Connection, turn: AgentTurn, earlierCallIds: ReadonlySet<string>) {
    this.#setup = setup;
    this.#connection = connection;
    this.#turn = turn;
    this.#reply = new Reply(turn, connection.quirks);
    this.#calls = new ToolCalls(
      earlierCallIds,
      (first) => new ToolCall(turn, setup.clock, new ToolRecord(connection.cwd, connection.quirks), first),
    );
    this.#unasked = connection.quirks.runsWhilePending ? new UnaskedCalls(setup.clock, this.#calls) : undefined;
  }

  get callIds(): ReadonlySet<string> {
    return this.#calls.ids;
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
    this.#watchSilence();
    try {
      const end = await this.#connection.request("session/prompt", { sessionId, prompt }, promptEnd);
      this.#finish(end.stopReason, usageOf(end));
    } finally {
      signal.removeEventListener("abort", cancel);
      this.#cancelTimer();
      for (const call of this.#calls.open) call.close();
      this.#unasked?.look();
    }
  }

  update(update: acp.SessionUpdate): Promise<void> | undefined {
    if (this.#turn.signal.aborted) return undefined;
    this.#heard();
    this.#hasFailed ||= this.#connection.quirks.failureSign?.safeParse(update._meta).success ?? false;
    if (update.sessionUpdate === "usage_update") this.#context = { used: update.used, size: update.size };
    if (update.sessionUpdate === "tool_call") this.#calls.announce(update);
    if (update.sessionUpdate === "tool_call_update") this.#calls.patch(update);
    if (update.sessionUpdate.startsWith("tool_call")) this.#unasked?.look();
    return this.#reply.write(update);
  }

  notice(text: string): void {
    this.#reply.notice(text);
  }

  permission(request: acp.RequestPermissionRequest, signal: AbortSignal): Promise<acp.RequestPermissionResponse> {
    return this.#whileAsking(this.#calls.toConfirm(request.toolCall).confirm(request, signal));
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
      this.#unasked?.look();
      this.#heard();
    }
  }

  #finish(stopReason: string, usage: UsageInfo | undefined): void {
    const turn = this.#turn;
    if (usage || this.#context) turn.usage({ ...usage, _meta: this.#context && { context: this.#context } });
    const { failureWording, sureFailureWording } = this.#connection.quirks;
    const wording = usage?.outputTokens ? sureFailureWording : failureWording;
    if (this.#hasFailed || wording?.test(this.#reply.lastMessage)) {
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

  /** A user may be at lunch, so an open question is never silence. A build may be quiet, so a running tool has longer. */
  #watchSilence(): void {
    const { clock, silenceTimeoutMs, toolTimeoutMs } = this.#setup;
    if (this.#openQuestions > 0) this.#heard();
    const isToolRunning = this.#calls.open.some((call) => call.isRunning);
    const leftMs = this.#lastHeardAt + (isToolRunning ? toolTimeoutMs : silenceTimeoutMs) - clock.now();
    // A tool may start or end meanwhile, so it looks again before either limit can have passed.
    const delayMs = Math.min(leftMs, silenceTimeoutMs, toolTimeoutMs);
    if (leftMs > 0) this.#cancelTimer = startTimeout(clock, delayMs, () => this.#watchSilence());
    else void this.#connection.stop(silent(this.#setup, isToolRunning));
  }
}
