import type { ChatState, PendingMessage } from "@ahp/abstractions";
import { hasId, unlessEmpty } from "../shared/lists.js";
import { patch } from "../shared/objects.js";

export const dropSteering = (state: ChatState, id: string): ChatState =>
  state.steeringMessage?.id === id ? patch(state, { steeringMessage: undefined }) : state;

/** Also drops a queue that was empty already. */
export const dropQueued = (state: ChatState, id: string): ChatState =>
  patch(state, {
    queuedMessages: unlessEmpty(state.queuedMessages?.filter((message) => message.id !== id)),
  });

export const isQueued = (state: ChatState, id: string): boolean => !!state.queuedMessages?.some(hasId(id));

export function reorderQueue(queue: PendingMessage[], order: string[]): PendingMessage[] {
  const byId = new Map(queue.map((message) => [message.id, message]));
  const named = new Set(order);
  return [...[...named].flatMap((id) => byId.get(id) ?? []), ...queue.filter((message) => !named.has(message.id))];
}
