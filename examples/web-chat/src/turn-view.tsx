import type { ActiveTurn, PendingInput, ResponsePart, Turn } from "@ahp/client";
import { memo } from "react";
import type { Attempt } from "./attempt.js";
import { Notice } from "./notice.js";
import { plainText } from "./plain-text.js";
import { Question } from "./question.js";
import { ToolCall } from "./tool-call.js";

interface Inputs {
  pending?: readonly PendingInput[];
  attempt: Attempt;
}

/** A turn that hasn't changed is the same object, so only the running one renders again. */
export const TurnView = memo(({ turn, ...inputs }: Inputs & { turn: Turn | ActiveTurn }) => {
  const state = "state" in turn ? turn.state : "running";

  return (
    <article aria-busy={state === "running" && !inputs.pending?.length}>
      <p className="prompt">{turn.message.text}</p>
      {turn.responseParts.map((part, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: parts keep their places, and some have no id.
        <Part key={index} part={part} {...inputs} />
      ))}
      {state === "cancelled" && <p className="aside">Stopped.</p>}
    </article>
  );
});

function Part({ part, pending = [], attempt }: Inputs & { part: ResponsePart }) {
  switch (part.kind) {
    case "markdown":
      return <p className="reply">{part.content}</p>;
    case "reasoning":
    case "systemNotification":
      return <p className="aside">{plainText(part.content)}</p>;
    case "toolCall": {
      const calls = pending.filter((input) => input.kind !== "question");
      const waiting = calls.find(({ toolCall }) => toolCall.toolCallId === part.toolCall.toolCallId);
      return <ToolCall call={part.toolCall} waiting={waiting} attempt={attempt} />;
    }
    case "inputRequest": {
      const questions = pending.filter((input) => input.kind === "question");
      const question = questions.find(({ request }) => request.id === part.request.id);
      return <Question part={part} question={question} attempt={attempt} />;
    }
    case "error":
      return <Notice title="The turn failed">{part.error.message}</Notice>;
    default:
      return <p className="aside">This page can't show a part of kind “{part.kind}”.</p>;
  }
}
