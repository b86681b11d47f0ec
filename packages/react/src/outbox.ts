import {
  type ChatHandle,
  type ChatState,
  contextOf,
  fail,
  ok,
  problem,
  type Result,
  type SendOptions,
  type TurnHandle,
} from "@ahp/client";
import { holdSessionOf } from "./session-holds.js";

/** A message that the host has not confirmed yet. */
export interface UnsentMessage {
  /** The id that it has in the chat's state, as the active turn or as a queued message. */
  readonly id: string;
  readonly text: string;
}

interface Entry extends UnsentMessage {
  readonly chat: string;
  readonly turn: TurnHandle;
}

/** One connection's unsent messages. They belong to no component, so one that mounts later sees them too. */
export interface Outbox {
  readonly entries: Set<Entry>;
  readonly listeners: Set<() => void>;
}

export const outboxOf = (chat: ChatHandle): Outbox =>
  contextOf(chat.host).shared(outboxOf, () => ({ entries: new Set(), listeners: new Set() }));

const isQueued = (state: ChatState | undefined, id: string | undefined): boolean =>
  !!id && !!state?.queuedMessages?.some((message) => message?.id === id);

/** The id of the message that was added between two states. A message that was refused at once has none. */
function addedId(before?: ChatState, after?: ChatState): string | undefined {
  if (after?.activeTurn?.id !== before?.activeTurn?.id) return after?.activeTurn?.id;
  const last = after?.queuedMessages?.at(-1)?.id;
  return isQueued(before, last) ? undefined : last;
}

/** Sends a message, and resolves once the host has it. Its session stays open until its turn starts, or never will. */
export function deliver(chat: ChatHandle, text: string, options?: SendOptions): Promise<Result<TurnHandle>> {
  const { entries, listeners } = outboxOf(chat);
  const before = chat.getSnapshot().state;
  const turn = chat.send(text, options);
  const id = addedId(before, chat.getSnapshot().state);
  const entry = id === undefined ? undefined : { id, text, chat: chat.uri, turn };
  const letGo = holdSessionOf(chat);
  const announce = () => {
    for (const listener of [...listeners]) listener();
  };
  if (entry) entries.add(entry);
  announce();

  return new Promise((resolve) => {
    const started = new AbortController();
    const settle = (result: Result<TurnHandle>) => {
      if (entry && entries.delete(entry)) announce();
      resolve(result);
    };
    // A queued message still needs its handle, which starts the turn if the host leaves the message in the queue.
    const unsubscribe = chat.channel.confirmed.subscribe(() => {
      if (turn.id) started.abort();
      if (turn.id || isQueued(chat.channel.confirmed.getSnapshot().state, id)) settle(ok(turn));
    });
    void turn.wait({ signal: started.signal }).then((outcome) => {
      unsubscribe();
      if (turn.id) settle(ok(turn));
      else
        settle(outcome.ok ? fail(problem("Cancelled", "The message was cancelled before its turn began.")) : outcome);
      letGo();
    });
  });
}
