import type { PendingInput } from "@ahp/client";
import { useStore } from "@ahp/react";
import type { Target } from "./connect-to.js";
import { useReturned } from "./drafts.js";

/** More than this would crowd out the conversation. The list of sessions marks them all. */
const MOST_ROWS = 3;

function needOf(input: PendingInput): string {
  if (input.kind === "question") return "has a question";
  return `needs ${input.kind === "confirmation" ? "approval" : "a sign-in"} for ${input.toolCall.displayName}`;
}

interface Props {
  target: Target;
  selected?: string;
  inputs: readonly PendingInput[];
  onSelect(uri: string): void;
}

/** The other sessions that need the user. */
export function Elsewhere({ target: { host, address }, selected, inputs, onSelect }: Props) {
  const sessions = useStore(host.sessions, ({ state }) => state);
  const needs = new Map(useReturned(address).map((uri) => [uri, "has a message that wasn't delivered"]));
  for (const input of inputs) if (!needs.has(input.session)) needs.set(input.session, needOf(input));
  const rows = [...needs].filter(([uri]) => uri !== selected);

  return (
    <section className="elsewhere" aria-label="Waiting in other sessions" aria-live="polite">
      {rows.slice(0, MOST_ROWS).map(([uri, need]) => {
        const title = sessions?.find(({ resource }) => resource === uri)?.title || "Untitled";
        return (
          <div key={uri} className="notice warn">
            <p className="title">
              <strong className="title">{title}</strong> <span className="title">{need}</span>
            </p>
            <button type="button" aria-label={`Open ${title}`} onClick={() => onSelect(uri)}>
              Open
            </button>
          </div>
        );
      })}
      {rows.length > MOST_ROWS && <small>And {rows.length - MOST_ROWS} more.</small>}
    </section>
  );
}
