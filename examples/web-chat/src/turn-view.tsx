import type { ActiveTurn, ChatHandle, HostConnection, PendingInput, ResponsePart, Turn } from "@ahp/client";
import { memo } from "react";
import { Markdown } from "./markdown.js";
import { Notice } from "./notice.js";
import { plainText } from "./plain-text.js";
import { Question } from "./question.js";
import { ToolCall } from "./tool-call.js";

interface Props {
  chat: ChatHandle;
  turn: Turn | ActiveTurn;
  pending?: readonly PendingInput[];
}

/** A turn that hasn't changed is the same object, so only the running one renders again. */
export const TurnView = memo(({ chat, turn, pending = [] }: Props) => {
  const state = "state" in turn ? turn.state : "running";
  const own = pending.filter((input) => input.chat === chat.uri);

  return (
    <article aria-busy={state === "running" && !pending.length}>
      <p className="prompt">{turn.message.text}</p>
      {turn.responseParts.map((part, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: parts keep their places, and some have no id.
        <Part key={index} chat={chat} turn={turn} part={part} pending={own} />
      ))}
      {state === "cancelled" && <p className="aside">Stopped.</p>}
    </article>
  );
});

function Part({ chat, turn, part, pending }: Required<Props> & { part: ResponsePart }) {
  switch (part.kind) {
    case "markdown":
      return <Markdown text={part.content} />;
    case "reasoning":
    case "systemNotification":
      return <p className="aside">{plainText(part.content)}</p>;
    case "toolCall": {
      const calls = pending.filter((input) => input.kind !== "question");
      const waiting = calls.find(({ toolCall }) => toolCall.toolCallId === part.toolCall.toolCallId);
      return <ToolCall host={chat.host} call={part.toolCall} waiting={waiting} />;
    }
    case "inputRequest": {
      const questions = pending.filter((input) => input.kind === "question");
      const question = questions.find(({ request }) => request.id === part.request.id);
      return <Question id={`${chat.uri} ${turn.id} ${part.request.id}`} part={part} question={question} />;
    }
    case "error":
      return <Notice title="The turn failed">{part.error.message}</Notice>;
    default:
      return <p className="aside">Part of this reply can't be shown here.</p>;
  }
}

/** A request from a chat that the page doesn't show, such as a subagent's. */
export function OtherInput({ host, input }: { host: HostConnection; input: PendingInput }) {
  return (
    <article>
      <p className="aside">Another agent in this session asks:</p>
      {input.kind === "question" ? (
        <Question id={input.id} part={input} question={input} />
      ) : (
        <ToolCall host={host} call={input.toolCall} waiting={input} />
      )}
    </article>
  );
}
