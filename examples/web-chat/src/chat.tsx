import type { Problem, Result, SessionHandle } from "@ahp/client";
import { useCallback, useState } from "react";
import { Composer } from "./composer.js";
import { Notice } from "./notice.js";
import { TurnView } from "./turn-view.js";
import { useRunningTurn } from "./use-running-turn.js";
import { useStore } from "./use-store.js";

const TITLE_LENGTH = 60;

export function Chat({ session }: { session: SessionHandle }) {
  const { chat } = session;
  const title = useStore(session).state?.title;
  const synced = useStore(chat);
  const { handle, pending } = useRunningTurn(chat);
  const [problem, setProblem] = useState<Problem>();
  const { turns = [], activeTurn, queuedMessages, turnsNextCursor } = synced.state ?? {};
  const isEmpty = !turns.length && !activeTurn;

  const attempt = useCallback(async (call: Promise<Result<unknown>>) => {
    setProblem(undefined);
    const result = await call;
    if (!result.ok) setProblem(result.problem);
  }, []);

  async function send(prompt: string) {
    setProblem(undefined);
    const turn = chat.send(prompt);
    if (!title) void attempt(session.rename([...prompt].slice(0, TITLE_LENGTH).join("")));
    const result = await turn.wait();
    // Once a turn has started, the chat's state tells how it went.
    if (result.ok || turn.id) return true;
    setProblem(result.problem);
    return false;
  }

  return (
    <>
      <header>
        <h2 className="title">{title || "Untitled"}</h2>
        {synced.status === "stale" && (
          <span className="badge warn" title={synced.problem.detail}>
            Out of date
          </span>
        )}
      </header>
      {synced.status === "ended" && <Notice title="This chat has ended">{synced.problem.detail}</Notice>}
      <div className="scroller">
        <div role="log" aria-label="Conversation" className={synced.status}>
          {turnsNextCursor !== undefined && (
            <button type="button" onClick={() => attempt(chat.loadOlderTurns())}>
              Show older turns
            </button>
          )}
          {isEmpty && <p className="empty">What shall we work on?</p>}
          {(activeTurn ? [...turns, activeTurn] : turns).map((turn) => (
            <TurnView key={turn.id} turn={turn} pending={turn === activeTurn ? pending : undefined} attempt={attempt} />
          ))}
          {queuedMessages?.map(({ id, message }) => (
            <p key={id} className="prompt">
              <span className="badge">Queued</span> {message.text}
            </p>
          ))}
        </div>
      </div>
      {problem && <Notice title={problem.title}>{problem.detail}</Notice>}
      {synced.status !== "ended" && (
        <Composer autoFocus={isEmpty} onSend={send} onStop={handle && (() => attempt(handle.cancel()))} />
      )}
    </>
  );
}
