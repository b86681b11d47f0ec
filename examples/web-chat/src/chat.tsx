import type { PendingInput, SessionHandle } from "@ahp/client";
import { useChat, useStore } from "@ahp/react";
import { useRef } from "react";
import { Composer } from "./composer.js";
import { sendDraft } from "./drafts.js";
import { explain } from "./explain.js";
import { Notice } from "./notice.js";
import { OtherInput, TurnView } from "./turn-view.js";
import { useAttempt } from "./use-attempt.js";

const TITLE_LENGTH = 60;

interface Props {
  address: string;
  session: SessionHandle;
  inbox: readonly PendingInput[];
}

export function Chat({ address, session, inbox }: Props) {
  const title = useStore(session, ({ state }) => state?.title);
  const chat = useChat(session.chat);
  const { turns = [], activeTurn, queuedMessages = [], turnsNextCursor } = chat.state ?? {};
  const confirmedTurnId = useStore(session.chat.channel.confirmed, ({ state }) => state?.activeTurn?.id);
  const [failure, attempt] = useAttempt(`${chat.status} ${confirmedTurnId}`);
  const scroller = useRef<HTMLDivElement>(null);
  const shown = activeTurn ? [...turns, activeTurn] : turns;
  const isEmpty = !shown.length && !queuedMessages.length;
  // The inbox also has what the session's other chats wait for, such as a subagent that has outlived its turn.
  const others = inbox.filter((input) => input.session === session.uri && input.chat !== session.chat.uri);

  function send(text: string) {
    // Another tab may start a turn at this very moment. VS Code would drop that turn for ours, unless ours is queued.
    const options = { queue: true, model: shown.at(-1)?.message.model };
    void sendDraft({ address, session: session.uri, text }, (prompt) => chat.send(prompt, options));
    // A title is a nicety, so its failure gets no notice.
    if (!title) void session.rename([...text].slice(0, TITLE_LENGTH).join(""));
    scroller.current?.scrollTo({ top: 0 });
  }

  function badgeOf(id: string, kind?: string) {
    if (kind === "steering") return <span className="badge">For the running turn</span>;
    if (!chat.unsent.some((message) => message.id === id)) return activeTurn && <span className="badge">Queued</span>;
    return <span className="badge warn">{chat.status === "live" ? "Sending" : "Not sent yet"}</span>;
  }

  return (
    <>
      <header>
        <h2 className="title">{title || "Untitled"}</h2>
        {chat.status === "stale" && <span className="badge warn">Out of date</span>}
      </header>
      {chat.status === "ended" && <Notice title="This chat has ended">{explain(chat.problem)}</Notice>}
      <div className="scroller" ref={scroller}>
        <div role="log" aria-label="Conversation" className={chat.status}>
          {turnsNextCursor !== undefined && (
            <button type="button" onClick={() => attempt(session.chat.loadOlderTurns())}>
              Show older turns
            </button>
          )}
          {isEmpty && <p className="empty">What shall we work on?</p>}
          {shown.map((turn) => (
            <TurnView
              key={turn.id}
              chat={session.chat}
              turn={turn}
              pending={turn === activeTurn ? chat.pending : undefined}
            />
          ))}
          {chat.status === "live" &&
            others.map((input) => <OtherInput key={input.id} host={session.host} input={input} />)}
          {queuedMessages.map(({ id, kind, message }) => (
            <p key={id} className="prompt">
              {badgeOf(id, kind)} {message.text}
            </p>
          ))}
        </div>
      </div>
      {chat.pendingProblem && (
        <Notice title="The agent may be waiting for an answer that can't be shown" tone="warn">
          {explain(chat.pendingProblem)}
        </Notice>
      )}
      {failure && <Notice title="That didn't work">{failure}</Notice>}
      <Composer
        address={address}
        session={session.uri}
        onSend={chat.status === "ended" ? undefined : send}
        onStop={activeTurn && chat.status !== "ended" ? () => attempt(chat.cancel()) : undefined}
      />
    </>
  );
}
