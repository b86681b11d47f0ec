import { type ToolCallResult, type ToolCallRunningState, type ToolInput, unwrap } from "@ahp/abstractions";
import type { HostConnection } from "../connection/types.js";
import { dispatchRepeatable } from "../inputs/repeatable.js";
import { wasLost } from "../sessions/problems.js";
import { contextOf } from "../support/context.js";
import { deadline } from "../support/deadline.js";
import { messageOf } from "../support/problems.js";
import { toolCallsOf } from "../turns/turn-state.js";
import type { ClientTool, ToolOutput } from "./types.js";

export type Tools = ReadonlyMap<string, ClientTool>;

/** The first wait before a failure that the host has refused is offered again. */
const RETRY_MS = 1_000;

/** Calls that were under way when their handle was released. The next handle must not run them again. */
const abandonedCalls = (host: HostConnection): Set<string> => contextOf(host).shared(abandonedCalls, () => new Set());

interface Run {
  readonly ended: AbortController;
  /** Present while it waits to be sent. */
  result?: ToolCallResult;
  refusals?: number;
}

/** A host copies every key of a result onto the call, so a stray one, such as `status`, would corrupt it. */
function toResult(name: string, output: ToolOutput | undefined): ToolCallResult {
  if (typeof output === "string") return toResult(name, { content: [{ type: "text", text: output }] });
  const { error, success = !error, content, structuredContent, pastTenseMessage } = output ?? {};
  return {
    success,
    pastTenseMessage: pastTenseMessage ?? (success ? `Ran ${name}` : `${name} failed`),
    ...(content && { content }),
    ...(structuredContent && { structuredContent }),
    ...(error && { error: { message: error.message, code: error.code } }),
  };
}

const failure = (name: string, message: string): ToolCallResult =>
  toResult(name, { error: { message }, content: [{ type: "text", text: message }] });

async function parseInput(host: HostConnection, input: ToolInput = ""): Promise<Record<string, unknown>> {
  if (typeof input === "string") return JSON.parse(input || "{}");
  const { data, encoding } = unwrap(await host.request("resourceRead", { uri: input.uri }));
  if (encoding !== "base64") return parseInput(host, data);
  return parseInput(host, new TextDecoder().decode(Uint8Array.from(atob(data), (byte) => byte.charCodeAt(0))));
}

export interface ToolRunner {
  /** Whether it must be kept, to know which calls have run. */
  busy(): boolean;
  stop(): void;
}

/** Runs this client's tool calls in one chat, each once, and sends each result until the host has it. */
export function runTools(host: HostConnection, uri: string, tools: Tools): ToolRunner {
  const chat = host.channel("chat", uri);
  /** The active turn's. A key counts the earlier calls with the same id, since some models use an id again. */
  const runs = new Map<string, Run>();
  let turnId: string | undefined;
  let changed = true;

  const endRuns = (): void => {
    for (const run of runs.values()) run.ended.abort();
    runs.clear();
  };

  const pause = (ms: number, signal: AbortSignal) =>
    new Promise<void>((resolve) => {
      const clear = deadline(contextOf(host).clock, ms, signal, () => resolve(clear()));
    });

  async function execute(run: Run, { toolName, toolInput }: ToolCallRunningState): Promise<void> {
    const { signal } = run.ended;
    try {
      const tool = tools.get(toolName);
      const input = await parseInput(host, toolInput);
      if (signal.aborted) return;
      run.result = tool
        ? toResult(toolName, await tool.run(input, { signal, chat: uri }))
        : failure(toolName, `There is no tool ${toolName}.`);
    } catch (cause) {
      run.result = failure(toolName, messageOf(cause));
    }
    if (!signal.aborted) sync();
  }

  async function deliver(run: Run, result: ToolCallResult, turnId: string, call: ToolCallRunningState): Promise<void> {
    const { toolCallId, toolName } = call;
    run.result = undefined;
    const sent = await dispatchRepeatable(host, chat, (_, { activeTurn }) =>
      activeTurn?.id === turnId &&
      toolCallsOf(activeTurn.responseParts).some((now) => now.toolCallId === toolCallId && now.status === "running")
        ? { type: "chat/toolCallComplete", turnId, toolCallId, result }
        : undefined,
    );
    if (sent.ok || run.ended.signal.aborted) return;
    if (wasLost(sent.problem) || sent.problem.code === "Conflict") run.result = result;
    else {
      contextOf(host).report(sent.problem);
      // A result that cannot go, such as one that is too large, must not leave the agent waiting.
      const { refusals = 0 } = run;
      run.refusals = refusals + 1;
      if (refusals) await pause(RETRY_MS * 2 ** Math.min(refusals - 1, 6), run.ended.signal);
      if (run.ended.signal.aborted) return;
      run.result = failure(toolName, sent.problem.detail);
    }
    sync();
  }

  function sync(): void {
    const { status, state } = chat.confirmed.getSnapshot();
    if (status === "ended") endRuns();
    changed = status !== "live" || host.state.getSnapshot().status === "failed";
    if (changed) return;
    const turn = state?.activeTurn;
    if (turn?.id !== turnId) endRuns();
    turnId = turn?.id;
    const uses = new Map<string, number>();
    for (const call of toolCallsOf(turn?.responseParts)) {
      const { contributor, toolCallId } = call;
      if (!turn || contributor?.kind !== "client" || contributor.clientId !== host.clientId) continue;
      const use = uses.get(toolCallId) ?? 0;
      uses.set(toolCallId, use + 1);
      const key = JSON.stringify([uri, turn.id, toolCallId, use]);
      const run = runs.get(key);
      if (call.status !== "running") {
        if (call.status !== "pending-confirmation") run?.ended.abort();
      } else if (run?.result) void deliver(run, run.result, turn.id, call);
      else if (!run) {
        const started = { ended: new AbortController() };
        runs.set(key, started);
        if (!abandonedCalls(host).delete(key)) void execute(started, call);
        else
          void deliver(
            started,
            failure(call.toolName, "The client was interrupted while it ran the tool."),
            turn.id,
            call,
          );
      }
    }
  }

  const stopEvents = chat.onEvent((event) => {
    const type = event.type === "action" && event.envelope.action.type;
    changed ||= type !== "chat/delta" && type !== "chat/reasoning";
  });
  const stopChanges = chat.confirmed.subscribe(
    () => (changed || chat.confirmed.getSnapshot().status !== "live") && sync(),
  );
  sync();
  return {
    busy: () => runs.size > 0,
    stop() {
      stopEvents();
      stopChanges();
      for (const [key, run] of runs) {
        if (!run.ended.signal.aborted) abandonedCalls(host).add(key);
      }
      endRuns();
      chat.release();
    },
  };
}
