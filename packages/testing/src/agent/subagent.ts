import { SessionStatus, type ToolCallResult } from "@ahp/abstractions";
import { vscodeChatUri } from "../host/uris.js";
import { callStateOf, finishCall } from "./perform-tools.js";
import { type Performance, type Stage, sessionOf } from "./stage.js";
import type { SubagentStep } from "./steps.js";

/** The text that a subagent has written, or why it didn't finish. */
function outcomeOf({ channels }: Stage, chat: string): { success: boolean; text: string } {
  const { activeTurn, turns = [] } = channels.state("chat", chat) ?? {};
  const parts = (activeTurn ?? turns[0])?.responseParts ?? [];
  if (activeTurn || turns[0]?.state === "complete") {
    return { success: true, text: parts.map((part) => (part.kind === "markdown" ? part.content : "")).join("") };
  }
  const last = parts.at(-1);
  return { success: false, text: last?.kind === "error" ? last.error.message : "The subagent was cancelled." };
}

export function* callSubagent(stage: Stage, step: SubagentStep): Performance {
  const { env, channels, sessions, turnId } = stage;
  const { title = "Subagent", prompt = title, background = false } = step;
  const session = sessionOf(stage);
  const toolCallId = env.nextId("call");
  const call = { turnId, toolCallId };
  const chat = env.vscodeUris
    ? `${vscodeChatUri("subagent", session)}/${toolCallId}`
    : `ahp-chat:/${env.nextId("subagent")}`;
  // VS Code names the chat before it exists.
  const _meta = env.vscode ? { toolKind: "subagent", subagentChatUri: chat } : undefined;
  const toolInput = JSON.stringify({ description: title, prompt });
  yield { type: "chat/toolCallStart", ...call, toolName: "task", displayName: "Delegate", _meta };
  yield { type: "chat/toolCallReady", ...call, invocationMessage: title, toolInput, confirmed: "not-needed", _meta };

  const startedAt = env.timestamp();
  sessions.addChat(session, {
    resource: chat,
    title,
    status: SessionStatus.Idle,
    modifiedAt: startedAt,
    origin: { kind: "tool", chat: stage.chat, toolCallId },
    interactivity: "read-only",
    turns: [],
  });
  const message = { text: prompt, origin: { kind: env.vscode ? "user" : "tool" } };
  channels.apply(chat, { type: "chat/turnStarted", turnId: env.nextId("subagent-turn"), startedAt, message });
  const link = { type: "subagent", resource: chat, title } as const;
  const complete = () => {
    if (callStateOf(stage, call)?.status !== "running") return;
    const { success, text } = outcomeOf(stage, chat);
    const result: ToolCallResult = {
      success,
      pastTenseMessage: success ? "Delegated" : "The subagent failed",
      content: text === "" ? [link] : [{ type: "text", text }, link],
      error: success ? undefined : { message: text },
    };
    channels.apply(stage.chat, { type: "chat/toolCallComplete", ...call, result, _meta });
  };
  // VS Code completes the call before the subagent's turn has ended.
  stage.delegate(chat, step.steps, { parent: stage, background, finishing: () => env.vscode && complete() });
  yield { type: "chat/toolCallContentChanged", ...call, content: [link] };
  if (!background) yield { type: "waitUntil", done: () => !channels.state("chat", chat)?.activeTurn };
  complete();
  return yield* finishCall(stage, call, step.after);
}
