import type { SessionState, ToolCallState } from "@ahp/abstractions";
import { subagentAnnouncedBy } from "../dialect.js";
import { objectsIn } from "../support/plain-data.js";

/** The tool calls that led to a chat: the one that started it, then the one that started that call's chat, and so on. */
export function ancestorsOf(chat: string, session?: SessionState): { chat: string; toolCallId: string }[] {
  const origins = new Map(objectsIn(session?.chats).map(({ resource, origin }) => [resource, origin]));
  const ancestors = [];
  let origin = origins.get(chat);
  // The count stops a host whose chats name each other.
  while (origin?.kind === "tool" && ancestors.length < origins.size) {
    ancestors.push(origin);
    origin = origins.get(origin.chat);
  }
  return ancestors;
}

/** The URI of the chat of the subagent that a tool call has started, if it has started one. */
export function subagentOf(toolCall: ToolCallState): string | undefined {
  const content = objectsIn("content" in toolCall ? toolCall.content : undefined);
  const chat = content.find((item) => item.type === "subagent")?.resource;
  return typeof chat === "string" ? chat : subagentAnnouncedBy(toolCall);
}
