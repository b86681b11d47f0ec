import { type ChatHandle, contextOf, type PendingInput, type Problem, type TurnHandle } from "@ahp/client";

/** How long a turn that could not be followed is left before it is tried again. */
const RETRY_MS = 5_000;

/**
 * Tells `onChange` what the chat's running turn waits for, whoever started it, or why that is not known. Returns a
 * function that stops.
 */
export function watchPendingInputs(
  chat: ChatHandle,
  onChange: (pending: readonly PendingInput[], problem: Problem | undefined) => void,
): () => void {
  const { confirmed } = chat.channel;
  const { clock } = contextOf(chat.host);
  let pending: readonly PendingInput[] = [];
  let problem: Problem | undefined;
  let followed: { readonly turnId: string; readonly turn: TurnHandle } | undefined;
  let stopTimer: (() => void) | undefined;

  function setProblem(next?: Problem): void {
    stopTimer?.();
    if (next === problem) return;
    problem = next;
    onChange(pending, problem);
  }

  /** Lists a request. The promise stays open until the request ends, or the turn's `wait` would pause and miss a failure. */
  function offer(input: PendingInput): Promise<void> {
    return new Promise((resolve) => {
      input.signal.addEventListener("abort", () => {
        pending = pending.filter((other) => other !== input);
        onChange(pending, problem);
        resolve();
      });
      pending = [...pending, input];
      if (input.chat !== chat.uri) setProblem();
      onChange(pending, problem);
    });
  }

  function follow(turnId: string): void {
    const turn = chat.follow({ turnId, onConfirm: offer, onQuestion: offer, onAuthenticate: offer });
    followed = { turnId, turn };
    void turn.wait().then((outcome) => {
      if (outcome.ok || followed?.turn !== turn) return;
      setProblem(outcome.problem);
      stopTimer = clock.setTimer(RETRY_MS, () => {
        // If the subagent no longer waits, the only sign of success is that this attempt lasts.
        stopTimer = clock.setTimer(RETRY_MS, () => setProblem());
        follow(turnId);
      });
    });
  }

  function letGo(): void {
    const turn = followed?.turn;
    followed = undefined;
    // Releasing the handle aborts the signal of each of its requests.
    turn?.release();
    setProblem();
  }

  function followRunningTurn(): void {
    // A turn that has only just been sent is not the host's yet, and a stale one may have ended.
    const { status, state } = confirmed.getSnapshot();
    const turnId = status === "live" ? state.activeTurn?.id : undefined;
    if (turnId === followed?.turnId) return;
    letGo();
    if (turnId) follow(turnId);
  }

  const unsubscribe = confirmed.subscribe(followRunningTurn);
  followRunningTurn();
  return () => {
    unsubscribe();
    letGo();
  };
}
