import {
  type ChatHandle,
  type ChatState,
  fail,
  ok,
  type PendingInput,
  type Problem,
  problem,
  type Result,
  type SendOptions,
  type Store,
  type Synced,
  type TurnHandle,
} from "@ahp/client";
import { useMemo } from "react";
import { LOADING } from "./leased.js";
import { deliver, outboxOf, type UnsentMessage } from "./outbox.js";
import { watchPendingInputs } from "./pending-inputs.js";
import { holdSessionOf } from "./session-holds.js";
import { shallowEqual } from "./shallow-equal.js";
import { useStore } from "./use-store.js";

export type ChatView = Synced<ChatState> & {
  /** What the running turn and its subagents wait for, whoever started it. Empty unless the chat is `live`. */
  readonly pending: readonly PendingInput[];
  /** Set while `pending` may be incomplete though the chat is `live`, as when a subagent's chat can't be loaded. */
  readonly pendingProblem?: Problem;
  /** The messages from `send` that the host has yet to confirm, oldest first. `state` shows them already. */
  readonly unsent: readonly UnsentMessage[];
  /** Resolves once the host has started or queued the message, or with why it has not. Unmounting doesn't stop it. */
  readonly send: (prompt: string, options?: SendOptions) => Promise<Result<TurnHandle>>;
  /** Stops the running turn, whoever started it. Succeeds if none runs. */
  readonly cancel: () => Promise<Result<void>>;
};

const NO_CHAT: ChatView = {
  ...LOADING,
  pending: [],
  unsent: [],
  send: async () =>
    fail(problem("Conflict", "The chat is not open yet.", { remedy: "Wait until it has loaded.", sent: false })),
  cancel: async () => ok(),
};

async function cancelRunningTurn(chat: ChatHandle): Promise<Result<void>> {
  const turnId = chat.getSnapshot().state?.activeTurn?.id;
  if (!turnId) return ok();
  // Only the handle that sent a message can take it back before it has left.
  const unsent = [...outboxOf(chat).entries].find(({ id }) => id === turnId);
  const turn = unsent?.turn ?? chat.follow({ turnId });
  const letGo = holdSessionOf(chat);
  const result = await turn.cancel();
  if (!unsent) turn.release();
  letGo();
  return result;
}

function chatStore(chat: ChatHandle | undefined): Store<ChatView> {
  if (!chat) return { getSnapshot: () => NO_CHAT, subscribe: () => () => {} };
  const outbox = outboxOf(chat);
  const send: ChatView["send"] = (prompt, options) => deliver(chat, prompt, options);
  const cancel = () => cancelRunningTurn(chat);
  let view = NO_CHAT;
  let { pending, pendingProblem } = view;

  return {
    getSnapshot() {
      const entries = [...outbox.entries].filter((entry) => entry.chat === chat.uri);
      const unsent = shallowEqual(entries, view.unsent) ? view.unsent : entries;
      const next = { ...chat.getSnapshot(), pending, pendingProblem, unsent, send, cancel };
      if (!shallowEqual(next, view)) view = next;
      return view;
    },
    subscribe(listener) {
      const unsubscribe = chat.subscribe(listener);
      const stopWatching = watchPendingInputs(chat, (inputs, failure) => {
        pending = inputs;
        pendingProblem = failure;
        listener();
      });
      outbox.listeners.add(listener);
      return () => {
        outbox.listeners.delete(listener);
        unsubscribe();
        stopWatching();
      };
    },
  };
}

/**
 * A chat's state, what it waits for, and the means to send and to stop. With no chat it is `loading`, and `send` gives
 * `Conflict`. `send` and `cancel` keep their identity for as long as the chat is the same, and never reject.
 *
 * @example
 * const { state, pending, send, cancel } = useChat(useSession(host, uri).handle?.chat);
 */
export function useChat<Selected = ChatView>(
  chat: ChatHandle | undefined,
  select?: (view: ChatView) => Selected,
): Selected {
  const store = useMemo(() => chatStore(chat), [chat]);
  return useStore(store, select);
}
