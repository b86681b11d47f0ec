import type { Clock } from "@ahp/abstractions";
import type { Channel } from "../channels/types.js";
import { partsOf } from "./parts.js";

/** Below this many parts, a copy of a turn costs less than a frame does. */
const LONG_TURN_PARTS = 500;
const LONG_TURN_DELAY_MS = 20;

/**
 * Calls `onChange` for each change to a chat's store, and `onNotLive` if the chat is then not live. Reading its status
 * copies the running turn, so during a very long turn that is done a moment later, once for many changes.
 * Returns a function that stops it.
 */
export function watchChat(
  chat: Channel<"chat">,
  clock: Clock,
  onChange: () => void,
  onNotLive: () => void,
): () => void {
  let parts = 0;
  let stopTimer: (() => void) | undefined;
  const check = (): void => {
    const { status, state } = chat.confirmed.getSnapshot();
    stopTimer = undefined;
    parts = status === "live" ? partsOf(state?.activeTurn).length : 0;
    if (status !== "live") onNotLive();
  };
  const unsubscribe = chat.confirmed.subscribe(() => {
    if (parts < LONG_TURN_PARTS) check();
    else stopTimer ??= clock.setTimer(LONG_TURN_DELAY_MS, check);
    onChange();
  });
  return () => {
    unsubscribe();
    stopTimer?.();
  };
}
