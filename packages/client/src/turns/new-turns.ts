import type { ChatState, Problem } from "@ahp/abstractions";
import { contextOf } from "../support/context.js";
import { onAbort } from "../support/deadline.js";
import { EventQueue } from "../support/event-queue.js";
import { failureOf } from "../support/store.js";
import type { EventStream } from "../support/types.js";
import type { AnyTurn } from "./parts.js";
import type { ChatContext } from "./turn.js";
import { openTurn } from "./turn-handle.js";
import { historyOf } from "./turn-state.js";
import type { TurnHandle, TurnsOptions } from "./types.js";

const turnsOf = (state?: ChatState): AnyTurn[] => [...historyOf(state), state?.activeTurn].filter((turn) => !!turn);

/** The turns of `after` that began later than all of `before`. */
function startedSince(before: ChatState | undefined, after: ChatState): AnyTurn[] {
  const known = turnsOf(before);
  const now = turnsOf(after);
  const ids = new Set(known.map(({ id }) => id));
  let count = now.findLastIndex(({ id }) => ids.has(id)) + 1;
  // A history that was rebuilt has new ids, and may have lost some turns, so it is matched by its prompts.
  if (!count) for (const { message } of known) if (now[count] && now[count]?.message?.text === message?.text) count++;
  return now.slice(count);
}

/** A handle for each turn that starts from now on. It is made when it is read, so an unread turn costs only its id. */
export function newTurns(context: ChatContext, options: TurnsOptions): EventStream<TurnHandle> {
  const { host, channel, held } = context;
  const queue = new EventQueue<string>(contextOf(host), "turn", options);
  let seen = channel.confirmed.getSnapshot().state;
  const end = (problem?: Problem): void => {
    const isOrderly = held.aborted || problem?.code === "NotFound" || host.state.getSnapshot().status === "closed";
    queue.end(isOrderly ? undefined : problem);
  };
  const checkHealth = (): void => {
    const connection = host.state.getSnapshot();
    const failure = connection.status === "failed" ? connection.problem : failureOf(channel.confirmed.getSnapshot());
    if (failure) end(failure);
  };
  queue
    .onEnd(
      channel.onEvent((event) => {
        if (event.type === "snapshot") {
          for (const { id } of startedSince(seen, event.state)) queue.push(id, true);
          seen = event.state;
        } else if (event.type === "action" && event.envelope.rejectionReason == null) {
          const { action } = event.envelope;
          if (action.type === "chat/turnStarted") queue.push(action.turnId, event.replayed);
          if (/^chat\/(turnStarted|turnsLoaded|truncated)/.test(action.type))
            seen = channel.confirmed.getSnapshot().state;
        }
      }),
    )
    .onEnd(channel.confirmed.subscribe(checkHealth))
    .onEnd(host.state.subscribe(checkHealth))
    .onEnd(onAbort(held, () => end()));
  if (held.aborted) end();
  checkHealth();

  const stream: EventStream<TurnHandle> = {
    async next() {
      const { done, value: id } = await queue.next();
      return done ? { done, value: undefined } : { done: false, value: openTurn(context, { id }, options) };
    },
    async return() {
      await queue.return();
      return { done: true, value: undefined };
    },
    [Symbol.asyncIterator]: () => stream,
    [Symbol.dispose]: () => void queue.return(),
  };
  return stream;
}
