import type { FileEdit, ToolCallContributor, ToolCallResult, ToolCallState } from "@ahp/abstractions";
import { findToolCall } from "@ahp/host/internal/rules";
import { activeTurnOf, type Effect, type Performance, type Stage, sessionOf, topOf } from "./stage.js";
import type { ClientToolStep, ToolStep } from "./steps.js";

interface Call {
  readonly turnId: string;
  readonly toolCallId: string;
}

export const callStateOf = (stage: Stage, call: Call): ToolCallState | undefined =>
  findToolCall(activeTurnOf(stage), call.toolCallId);

/** Starts a call and, if it needs approval, waits for the answer. */
function* begin(
  stage: Stage,
  step: ToolStep | ClientToolStep,
  contributor?: ToolCallContributor,
  edits?: { items: FileEdit[] },
): Generator<Effect, Call> {
  const { name, input = {}, confirm, options } = step;
  const call = { turnId: stage.turnId, toolCallId: stage.env.nextId("call") };
  const text = typeof input === "string" ? input : JSON.stringify(input);
  const toolInput = step.inputByReference ? stage.contents.publish(new TextEncoder().encode(text), "result") : text;
  const ready = { type: "chat/toolCallReady", ...call, invocationMessage: `Running ${name}`, toolInput } as const;
  yield { type: "chat/toolCallStart", ...call, toolName: name, displayName: name, contributor };
  // VS Code readies a call twice. A client would run its own tool on the first, so that one waits for approval.
  if (stage.env.vscode && !(confirm && contributor?.kind === "client")) yield { ...ready, confirmed: "not-needed" };
  yield confirm
    ? { ...ready, confirmationTitle: `Run ${name}?`, options, edits }
    : { ...ready, confirmed: "not-needed" };
  yield { type: "waitUntil", done: () => callStateOf(stage, call)?.status !== "pending-confirmation" };
  return call;
}

export function* finishCall(stage: Stage, call: Call, after: ToolStep["after"]): Performance {
  const isOver = () => ["completed", "cancelled"].includes(callStateOf(stage, call)?.status ?? "cancelled");
  yield { type: "waitUntil", done: isOver };
  const state = callStateOf(stage, call);
  return state && after?.(state);
}

/** Holds a running call until its MCP server has a token, or a client gives up on it. */
function* awaitSignIn(stage: Stage, call: Call, resource: string): Generator<Effect, void> {
  const isSignedIn = () => stage.signIns.has(sessionOf(stage), resource);
  const isWaiting = () => callStateOf(stage, call)?.status === "auth-required";
  if (callStateOf(stage, call)?.status !== "running" || isSignedIn()) return;
  yield { type: "chat/toolCallAuthRequired", ...call, auth: { reason: "required", resource: { resource } } };
  yield { type: "waitUntil", done: () => !isWaiting() || isSignedIn() };
  if (isWaiting()) yield { type: "chat/toolCallAuthResolved", ...call };
}

function resultOf({ name, result, success = true }: ToolStep, edits: readonly FileEdit[]): ToolCallResult {
  const content = [
    ...(result === undefined ? [] : [{ type: "text", text: result } as const]),
    ...edits.map((edit) => ({ type: "fileEdit", ...edit }) as const),
  ];
  return {
    success,
    pastTenseMessage: success ? `Ran ${name}` : `${name} failed`,
    content: content.length > 0 ? content : undefined,
    error: success ? undefined : { message: result ?? `${name} failed` },
  };
}

export function* callHostTool(stage: Stage, step: ToolStep): Performance {
  const { contents, changesets, signIns } = stage;
  const { edits = [], signIn, success = true } = step;
  const server = signIn === undefined ? undefined : signIns.serverFor(sessionOf(stage), signIn);
  const items = step.confirm ? edits.map((edit) => contents.describe(contents.changeOf(edit), "pending")) : [];
  const contributor = server === undefined ? undefined : ({ kind: "mcp", customizationId: server } as const);
  const call = yield* begin(stage, step, contributor, items.length > 0 ? { items } : undefined);
  if (signIn !== undefined) yield* awaitSignIn(stage, call, signIn);
  if (callStateOf(stage, call)?.status === "running") {
    const changes = success ? edits.map((edit) => contents.changeOf(edit)) : [];
    if (changes.length > 0) changesets.record(sessionOf(stage), topOf(stage).turnId, changes);
    yield {
      type: "chat/toolCallComplete",
      ...call,
      result: resultOf(
        step,
        changes.map((change) => contents.describe(change, "result")),
      ),
      requiresResultConfirmation: step.confirmResult,
    };
  }
  return yield* finishCall(stage, call, step.after);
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
  return yield* finishCall(stage, call, step.after);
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
