import type { ChatState, SessionState, ToolCallState } from "@ahp/abstractions";
import { subagentAnnouncedBy } from "../dialect.js";
import { objectsIn } from "../support/plain-data.js";
import { type AnyTurn, toolCallsOf } from "./parts.js";
import { historyOf } from "./turn-state.js";

/** The chats that a subagent's chat came from, nearest first. Some hosts name only the last of them. */
export function originChatsOf(chat: string, session?: SessionState): string[] {
  const origins = new Map(objectsIn(session?.chats).map(({ resource, origin }) => [resource, origin]));
  const chats = [];
  let origin = origins.get(chat);
  // The count stops a host whose chats name each other.
  while (origin?.kind === "tool" && chats.length < origins.size) {
    chats.push(origin.chat);
    origin = origins.get(origin.chat);
  }
  return chats;
}

/** The listed chats that descend from a turn of the chat `top`, as far as their origins and the states at hand show. */
export function subagentsUnder(
  { top, turn }: { top: string; turn: AnyTurn },
  session: SessionState,
  stateOf: (chat: string) => ChatState | undefined,
): Set<string> {
  const chats = objectsIn(session.chats).filter(({ resource }) => typeof resource === "string" && resource !== top);
  const family = new Set<string>();
  // Some models use a call's id again, so an origin may match this turn's call and still mean an earlier one.
  const isFromEarlierTurn = (chat: string): boolean =>
    historyOf(stateOf(top)).some((earlier) => toolCallsOf(earlier).some((call) => subagentOf(call) === chat));
  const adopt = (parent: string, turns: (AnyTurn | undefined)[]): void => {
    const calls = turns.flatMap(toolCallsOf);
    const callIds = new Set(calls.map(({ toolCallId }) => toolCallId));
    const named = new Set(calls.map(subagentOf));
    for (const { resource, origin } of chats) {
      const isChild =
        origin?.kind === "tool" &&
        (origin.chat === top ? callIds.has(origin.toolCallId) && !isFromEarlierTurn(resource) : origin.chat === parent);
      if (isChild || named.has(resource)) family.add(resource);
    }
  };
  adopt(top, [turn]);
  // A set's iterator also visits what is added meanwhile.
  for (const chat of family) adopt(chat, [...historyOf(stateOf(chat)), stateOf(chat)?.activeTurn]);
  return family;
}

/** The URI of the chat of the subagent that a tool call has started, if it has started one. */
export function subagentOf(toolCall: ToolCallState): string | undefined {
  const content = objectsIn("content" in toolCall ? toolCall.content : undefined);
  const chat = content.find((item) => item.type === "subagent")?.resource;
  return typeof chat === "string" ? chat : subagentAnnouncedBy(toolCall);
}
