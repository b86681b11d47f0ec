import type { ChatAction, ResponsePart, ToolCallResult, ToolCallRunningState, ToolCallState } from "@ahp/abstractions";
import type { Channel } from "../channels/types.js";
import type { HostConnection } from "../connection/types.js";
import { ownWait } from "../inputs/own-wait.js";
import { wasLost } from "../inputs/problems.js";
import { contextOf } from "../support/context.js";
import { deadline } from "../support/deadline.js";
import { keepLatest } from "../support/keep-latest.js";
import { originChatsOf } from "../turns/lineage.js";
import { callOf, changedIndexes, isText, partsOf } from "../turns/parts.js";
import { turnTraces } from "../turns/turn-meter.js";
import { watchChat } from "../turns/watch-chat.js";
import { execute } from "./execute.js";
import { approveOwnCall, isOwnCall, type Tools } from "./own-calls.js";
import { failedResult } from "./results.js";

/** The first wait before a failure that the host has refused is offered again. */
const RETRY_MS = 1_000;
/** A turn that has ended leaves its abandoned calls behind, so only the latest are kept. */
const MAX_ABANDONED = 1_000;

/** Calls that were under way when their handle was released. The next handle must not run them again. */
const abandonedCalls = (host: HostConnection): Set<string> => contextOf(host).shared(abandonedCalls, () => new Set());

interface Run {
  readonly turnId: string;
  readonly call: ToolCallRunningState;
  readonly ended: AbortController;
  refusals: number;
}

export interface ToolService {
  readonly host: HostConnection;
  readonly session: Channel<"session">;
  readonly tools: Tools;
  /** Called when a runner may no longer be needed. */
  readonly onIdle: () => void;
}

/** Runs this client's tool calls in one chat, each once, and sends each result until the host has it. */
export class ToolRunner {
  readonly #service: ToolService;
  readonly #chat: Channel<"chat">;
  /** The running turn's. A key counts the earlier calls with the same id, since some models use an id again. */
  readonly #runs = new Map<string, Run>();
  readonly #unsent = new Map<Run, ToolCallResult>();
  readonly #cleanups: (() => void)[];
  #turnId?: string;
  #seenParts: readonly ResponsePart[] = [];
  /** The running turn's calls to this client: for each id, the indexes of the parts that have it. */
  readonly #ownIds = new Map<string, number[]>();
  /** Whether anything that may concern those calls has come since the last look. */
  #isBehind = true;

  constructor(service: ToolService, uri: string) {
    const chat = service.host.channel("chat", uri);
    this.#service = service;
    this.#chat = chat;
    this.#cleanups = [
      chat.onEvent((event) => {
        this.#isBehind ||= event.type !== "action" || this.#mayConcernUs(event.envelope.action);
      }),
      watchChat(
        chat,
        contextOf(service.host).clock,
        () => this.#isBehind && this.#sync(),
        () => this.#sync(),
      ),
    ];
    this.#sync();
  }

  /** Whether it must be kept, to know which calls have run. */
  get isBusy(): boolean {
    return this.#runs.size > 0;
  }

  get hasEnded(): boolean {
    return this.#chat.confirmed.getSnapshot().status === "ended";
  }

  stop(): void {
    const abandoned = abandonedCalls(this.#service.host);
    for (const cleanup of this.#cleanups.splice(0)) cleanup();
    for (const [key, run] of this.#runs) if (!run.ended.signal.aborted) abandoned.add(key);
    keepLatest(abandoned, MAX_ABANDONED);
    this.#endRuns();
    this.#chat.release();
  }

  /** A look at the state costs a copy of the turn, so text and the calls of other tools must not cause one. */
  #mayConcernUs(action: ChatAction): boolean {
    if ("toolCallId" in action) {
      return this.#ownIds.has(action.toolCallId) || ("contributor" in action && action.contributor?.kind === "client");
    }
    if (action.type === "chat/responsePart") return !isText(action.part);
    return action.type !== "chat/delta" && action.type !== "chat/reasoning";
  }

  #endRuns(): void {
    const runs = [...this.#runs.values()];
    this.#runs.clear();
    this.#unsent.clear();
    this.#ownIds.clear();
    this.#seenParts = [];
    for (const run of runs) run.ended.abort();
    if (runs.length) queueMicrotask(this.#service.onIdle);
  }

  #sync(): void {
    if (!this.#cleanups.length) return;
    const { host } = this.#service;
    const { status, state } = this.#chat.confirmed.getSnapshot();
    if (status === "ended") this.#endRuns();
    this.#isBehind = status !== "live" || host.state.getSnapshot().status === "failed";
    if (this.#isBehind) return;
    const turn = state?.activeTurn;
    if (turn?.id !== this.#turnId) this.#endRuns();
    this.#turnId = turn?.id;
    const parts = partsOf(turn);
    const changed = changedIndexes(this.#seenParts, parts);
    this.#seenParts = parts;
    for (const index of changed) {
      const call = callOf(parts[index]);
      if (!turn || !call || !isOwnCall(host, call)) continue;
      const earlier = this.#ownIds.get(call.toolCallId) ?? [];
      if (!earlier.includes(index)) this.#ownIds.set(call.toolCallId, [...earlier, index]);
      const earlierUses = earlier.filter(
        (at) => at < index && callOf(parts[at])?.toolCallId === call.toolCallId,
      ).length;
      this.#take(JSON.stringify([this.#chat.uri, turn.id, call.toolCallId, earlierUses]), turn.id, call);
    }
    for (const [run, result] of [...this.#unsent]) void this.#deliver(run, result);
  }

  #take(key: string, turnId: string, call: ToolCallState): void {
    const { host, session } = this.#service;
    const run = this.#runs.get(key);
    if (call.status === "pending-confirmation") {
      void approveOwnCall(host, { session: session.uri, chat: this.#chat.uri, turnId }, call)?.then((result) => {
        if (result.ok || !wasLost(result.problem)) return;
        this.#seenParts = [];
        this.#sync();
      });
    } else if (call.status !== "running") run?.ended.abort();
    else if (!run) {
      const started = { turnId, call, ended: new AbortController(), refusals: 0 };
      this.#runs.set(key, started);
      if (!abandonedCalls(host).delete(key)) void this.#execute(started);
      else this.#unsent.set(started, failedResult(call.toolName, "The client was interrupted while it ran the tool."));
    }
  }

  async #execute(run: Run): Promise<void> {
    const { host, session, tools } = this.#service;
    const { signal } = run.ended;
    const chat = this.#chat.uri;
    const topChat = originChatsOf(chat, session.confirmed.getSnapshot().state).at(-1) ?? chat;
    const trace = turnTraces(contextOf(host)).get(topChat);
    this.#queue(run, await execute({ host, tools, trace }, run.call, { signal, chat }));
  }

  #queue(run: Run, result: ToolCallResult): void {
    if (run.ended.signal.aborted) return;
    this.#unsent.set(run, result);
    this.#sync();
  }

  async #deliver(run: Run, result: ToolCallResult): Promise<void> {
    const { host } = this.#service;
    const { turnId, ended } = run;
    const { toolCallId } = run.call;
    const isRunningIn = (parts: readonly ResponsePart[]) =>
      parts.findLast((part) => callOf(part)?.toolCallId === toolCallId && callOf(part)?.status === "running");
    // A call that has gone back to waiting for approval keeps its result until it runs again.
    if (!ended.signal.aborted && !isRunningIn(this.#seenParts)) return;
    this.#unsent.delete(run);
    if (ended.signal.aborted) return;
    const sent = await this.#chat.dispatch(
      (_, { activeTurn }) =>
        activeTurn?.id === turnId && isRunningIn(partsOf(activeTurn))
          ? { type: "chat/toolCallComplete", turnId, toolCallId, result }
          : undefined,
      ownWait(host),
    );
    if (sent.ok || ended.signal.aborted) return;
    if (wasLost(sent.problem) || sent.problem.code === "Conflict") {
      this.#queue(run, result);
      return;
    }
    const { clock, report } = contextOf(host);
    report(sent.problem);
    // A result that cannot go, such as one that is too large, must not leave the agent waiting.
    const sendFailure = (): void => this.#queue(run, failedResult(run.call.toolName, sent.problem.detail));
    if (!run.refusals++) sendFailure();
    else {
      const clear = deadline(clock, RETRY_MS * 2 ** Math.min(run.refusals - 2, 6), ended.signal, () => {
        clear();
        sendFailure();
      });
    }
  }
}
