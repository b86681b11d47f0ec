import type { ChatHandle, PendingInput, TurnHandle } from "@ahp/client";

/** Tells `onChange` what the chat's running turn waits for, whoever started it. Returns a function that stops. */
export function watchPendingInputs(chat: ChatHandle, onChange: (pending: readonly PendingInput[]) => void): () => void {
  const { confirmed } = chat.channel;
  const pending = new Set<PendingInput>();
  let followed: { readonly turnId: string; readonly turn: TurnHandle } | undefined;

  function offer(input: PendingInput): void {
    input.signal.addEventListener("abort", () => {
      pending.delete(input);
      onChange([...pending]);
    });
    onChange([...pending.add(input)]);
  }

  function followRunningTurn(): void {
    // A turn that has only just been sent is not the host's yet, and a stale one may have ended.
    const { status, state } = confirmed.getSnapshot();
    const turnId = status === "live" ? state.activeTurn?.id : undefined;
    if (turnId === followed?.turnId) return;
    // Releasing the handle aborts the signal of each of its requests.
    followed?.turn.release();
    const handlers = { onConfirm: offer, onQuestion: offer, onAuthenticate: offer };
    followed = turnId ? { turnId, turn: chat.follow({ turnId, ...handlers }) } : undefined;
  }

  const unsubscribe = confirmed.subscribe(followRunningTurn);
  followRunningTurn();
  return () => {
    unsubscribe();
    followed?.turn.release();
  };
}
