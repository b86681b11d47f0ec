import type { ChatHandle, PendingInput, TurnHandle } from "@ahp/client";
import { useEffect, useState } from "react";
import { useStore } from "./use-store.js";

/** Follows the turn that the host is running, whoever started it, and lists what it waits for. */
export function useRunningTurn(chat: ChatHandle) {
  // A turn that has only just been sent is not the host's yet, and a stale one may have ended.
  const confirmed = useStore(chat.channel.confirmed);
  const turnId = confirmed.status === "live" ? confirmed.state.activeTurn?.id : undefined;
  const [handle, setHandle] = useState<TurnHandle>();
  const [pending, setPending] = useState<readonly PendingInput[]>([]);

  useEffect(() => {
    if (!turnId) return undefined;
    const offer = (input: PendingInput) => {
      setPending((inputs) => [...inputs, input]);
      input.signal.addEventListener("abort", () => setPending((inputs) => inputs.filter((each) => each !== input)));
    };
    const turn = chat.follow({ turnId, onConfirm: offer, onQuestion: offer, onAuthenticate: offer });
    setHandle(turn);
    return () => {
      turn.release();
      setHandle(undefined);
      setPending([]);
    };
  }, [chat, turnId]);

  return { handle, pending };
}
