import type { ChatState, PendingMessage, PendingMessageKind } from "@ahp/abstractions";

export type Pending = PendingMessage & { readonly kind: PendingMessageKind };

/** A chat's queued and steering messages as one list, whichever version's reducer made the state. */
export function pendingOf({ queuedMessages = [], steeringMessage }: ChatState): Pending[] {
  const listed = queuedMessages.map((entry): Pending => ({ ...entry, kind: entry.kind ?? "queued" }));
  const isListed = listed.some(({ id }) => id === steeringMessage?.id);
  return !steeringMessage || isListed ? listed : [...listed, { ...steeringMessage, kind: "steering" }];
}

/** What an idle chat runs next. A steering message that no turn took runs last, since VS Code nags about one that stays. */
export function nextPending(chat: ChatState): Pending | undefined {
  const pending = pendingOf(chat);
  return pending.find(({ kind }) => kind === "queued") ?? pending[0];
}
