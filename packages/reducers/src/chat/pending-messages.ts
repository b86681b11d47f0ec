import type {
  ChatPendingMessageRemovedAction,
  ChatPendingMessageSetAction,
  ChatState,
  PendingMessage,
} from "@ahp/abstractions";
import { hasId, unlessEmpty, upsert } from "../shared/lists.js";
import { compact, patch } from "../shared/objects.js";

// Before 1.1.0, a chat holds one steering message, in `steeringMessage`. From 1.1.0 it holds any number, in
// `queuedMessages` beside the queued ones, and `steeringMessage` repeats the latest.

/** Only a host that keeps one list gives a stored message a `kind`, and it does so whatever version was agreed. */
export const showsOneList = (state: ChatState): boolean =>
  !!(state.steeringMessage?.kind || state.queuedMessages?.some((pending) => pending?.kind));

export function setPending(state: ChatState, action: ChatPendingMessageSetAction, oneList: boolean): ChatState {
  const { id, kind, message } = action;
  const pending = compact({ id, kind: oneList ? kind : undefined, message });
  if (kind === "steering" && !oneList) return patch(state, { steeringMessage: pending });
  const listed = patch(state, { queuedMessages: upsert(state.queuedMessages, pending, hasId(id)) });
  if (kind === "steering") return patch(listed, { steeringMessage: pending });
  return oneList ? dropSteering(listed, id) : listed;
}

export function removePending(state: ChatState, { id, kind }: ChatPendingMessageRemovedAction): ChatState {
  const steers = kind === "steering";
  const isListed = state.queuedMessages?.some(
    (pending) => pending?.id === id && (pending.kind === "steering") === steers,
  );
  const next = isListed ? dropQueued(state, id) : state;
  return steers ? dropSteering(next, id) : next;
}

/** Removes a message of either kind. */
export const dropPending = (state: ChatState, id: string): ChatState => dropQueued(dropSteering(state, id), id);

const dropSteering = (state: ChatState, id: string): ChatState =>
  state.steeringMessage?.id === id ? patch(state, { steeringMessage: undefined }) : state;

/** Also drops a queue that was empty already. */
const dropQueued = (state: ChatState, id: string): ChatState =>
  patch(state, {
    queuedMessages: unlessEmpty(state.queuedMessages?.filter((message) => message.id !== id)),
  });

export function reorderQueue(queue: PendingMessage[], order: string[]): PendingMessage[] {
  const byId = new Map(queue.map((message) => [message.id, message]));
  const named = new Set(order);
  return [...[...named].flatMap((id) => byId.get(id) ?? []), ...queue.filter((message) => !named.has(message.id))];
}
