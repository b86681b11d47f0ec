import { expect } from "vitest";

const LAST_SECOND_MS = 1_000;

const textOf = (turn) => turn.responseParts.flatMap((part) => (part.kind === "markdown" ? part.content : [])).join("");
const wordsOf = (turn) => textOf(turn).split(" ").slice(0, -1);
const turnsOf = (chat) => [...chat.turns, ...(chat.activeTurn ? [chat.activeTurn] : [])];
const partId = (part) => part.id ?? part.toolCall?.toolCallId ?? part.request?.id;

/** What users have answered in a turn, by the id of the call or question. */
function answersIn(turn) {
  const answerTo = (part) => part.toolCall?.selectedOption?.id ?? (part.response && part.request.answers);
  return Object.fromEntries(turn.responseParts.filter(answerTo).map((part) => [partId(part), answerTo(part)]));
}

/**
 * Checks a chat's snapshot after a restart against the state that a client had seen before the kill. The snapshot may
 * hold more, since the host stores before it tells. `killedAt` is the latest host time that any client saw, and `count`
 * is told of each thing that is checked.
 */
export function expectNothingLost({ seen, resuming, killedAt }, found, count) {
  const foundTurns = turnsOf(found);
  // A resume that was sent but not echoed may or may not have reopened the last turn.
  const ended = resuming && !seen.activeTurn ? seen.turns.slice(0, -1) : seen.turns;
  expect(found.turns.slice(0, ended.length), "the turns that had ended").toEqual(ended);
  count("ended turns", ended.length);

  const running = turnsOf(seen)[ended.length];
  if (running) expectRunningTurnKept(running, found.turns[ended.length], killedAt, count);

  const prompts = [...foundTurns, ...(found.queuedMessages ?? [])].map(({ message }) => message.text);
  const queued = seen.queuedMessages ?? [];
  const promptsSeen = [...turnsOf(seen), ...queued].map(({ message }) => message.text);
  expect(prompts.slice(0, promptsSeen.length), "the prompts, started and queued").toEqual(promptsSeen);
  expect(new Set(prompts).size, "the number of distinct prompts").toBe(prompts.length);
  const stillQueued = queued.slice(foundTurns.length - turnsOf(seen).length);
  expect((found.queuedMessages ?? []).slice(0, stillQueued.length), "the queue").toEqual(stillQueued);
  count("queued messages", queued.length);
}

function expectRunningTurnKept(seen, found, killedAt, count) {
  expect(found, "the running turn").toMatchObject({ id: seen.id, message: seen.message, startedAt: seen.startedAt });

  // It may have completed, or been cancelled by the client, just too late for the client to hear of it.
  if (found.state === "error") {
    const interrupted = { kind: "error", resumable: true, error: { errorType: "executionInterrupted" } };
    expect(found.responseParts.at(-1), "the running turn's last part").toMatchObject(interrupted);
    count("interrupted turns", 1);
  }

  const words = wordsOf(seen);
  const kept = wordsOf(found).slice(0, words.length);
  const due = found.state === "error" ? words.filter((time) => Number(time) <= killedAt - LAST_SECOND_MS) : words;
  expect(kept, `the running turn's text, when killed at ${killedAt}`).toEqual(
    words.slice(0, Math.max(kept.length, due.length)),
  );
  count("words older than a second", due.length);

  const [seenIds, foundIds] = [seen, found].map((turn) => turn.responseParts.map(partId).filter(Boolean));
  expect(foundIds.slice(0, seenIds.length), "the ids of its parts").toEqual(seenIds.slice(0, foundIds.length));
  expect(answersIn(found), "its answers").toMatchObject(answersIn(seen));
  count("answers", Object.keys(answersIn(seen)).length);
}
