import type { ToolCallContributor, ToolCallResult, ToolCallState } from "@ahp/abstractions";
import { activeTurnOf, type Effect, type Performance, type Stage } from "./stage.js";
import type { ClientToolStep, ToolStep } from "./steps.js";
import { findToolCall } from "./turn-parts.js";

interface Call {
  readonly turnId: string;
  readonly toolCallId: string;
}

const stateOf = (stage: Stage, call: Call): ToolCallState | undefined =>
  findToolCall(activeTurnOf(stage), call.toolCallId);

/** Starts a call and, if it needs approval, waits for the answer. */
function* begin(
  stage: Stage,
  step: ToolStep | ClientToolStep,
  contributor?: ToolCallContributor,
): Generator<Effect, Call> {
  const { name, input = {}, confirm, options } = step;
  const call = { turnId: stage.turnId, toolCallId: stage.env.nextId("call") };
  const toolInput = typeof input === "string" ? input : JSON.stringify(input);
  const ready = { type: "chat/toolCallReady", ...call, invocationMessage: `Running ${name}`, toolInput } as const;
  yield { type: "chat/toolCallStart", ...call, toolName: name, displayName: name, contributor };
  // VS Code readies a call twice. A client would run its own tool on the first, so that one waits for approval.
  if (stage.env.vscode && !(confirm && contributor)) yield { ...ready, confirmed: "not-needed" };
  yield confirm ? { ...ready, confirmationTitle: `Run ${name}?`, options } : { ...ready, confirmed: "not-needed" };
  yield { type: "waitUntil", done: () => stateOf(stage, call)?.status !== "pending-confirmation" };
  return call;
}

function* finish(stage: Stage, call: Call, after: ToolStep["after"]): Performance {
  const isOver = () => ["completed", "cancelled"].includes(stateOf(stage, call)?.status ?? "cancelled");
  yield { type: "waitUntil", done: isOver };
  const state = stateOf(stage, call);
  return state && after?.(state);
}

function resultOf({ name, result, success = true }: ToolStep): ToolCallResult {
  return {
    success,
    pastTenseMessage: success ? `Ran ${name}` : `${name} failed`,
    content: result === undefined ? undefined : [{ type: "text", text: result }],
    error: success ? undefined : { message: result ?? `${name} failed` },
  };
}

export function* callHostTool(stage: Stage, step: ToolStep): Performance {
  const call = yield* begin(stage, step);
  if (stateOf(stage, call)?.status === "running") {
    yield {
      type: "chat/toolCallComplete",
      ...call,
      result: resultOf(step),
      requiresResultConfirmation: step.confirmResult,
    };
  }
  return yield* finish(stage, call, step.after);
}

export function* callClientTool(stage: Stage, step: ClientToolStep): Performance {
  const { channels, sessions } = stage;
  const clients = channels.state("session", sessions.ownerOf(stage.chat) ?? "")?.activeClients;
  const owner = clients?.find(({ tools }) => tools.some(({ name }) => name === step.name));
  if (!owner) {
    const result = `No active client offers the tool "${step.name}".`;
    return yield* callHostTool(stage, { ...step, kind: "tool", confirm: false, success: false, result });
  }
  const call = yield* begin(stage, step, { kind: "client", clientId: owner.clientId });
  return yield* finish(stage, call, step.after);
}

/** VS Code's `!command`: a call that needs no model and leaves its terminal behind. */
export function* callShell(
  { env, sessions, terminals, chat, turnId }: Stage,
  command: string,
): Generator<Effect, void> {
  const call = { turnId, toolCallId: env.nextId("call") };
  const resource = `agenthost-terminal://bang/${env.nextId("terminal")}`;
  const terminal = { type: "terminal", resource, title: "Terminal" } as const;
  yield { type: "chat/toolCallStart", ...call, toolName: "terminal", displayName: "Terminal", intention: command };
  yield {
    type: "chat/toolCallReady",
    ...call,
    invocationMessage: command,
    toolInput: command,
    confirmed: "not-needed",
  };
  const session = sessions.ownerOf(chat) ?? "";
  terminals.create({ channel: resource, claim: { kind: "session", session, chat, ...call } });
  yield { type: "chat/toolCallContentChanged", ...call, content: [terminal] };
  const { output, exitCode } = terminals.run(resource, command);
  const result: ToolCallResult = {
    success: exitCode === 0,
    pastTenseMessage: `The command exited with code ${exitCode}`,
    content: [terminal, { type: "text", text: output.trimEnd() }],
  };
  yield { type: "chat/toolCallComplete", ...call, result };
}
