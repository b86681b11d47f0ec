import { EventQueue } from "../support/event-queue.js";
import type { StreamOptions } from "../support/options.js";
import type { EventStream } from "../support/types.js";
import { follow, type Terminal } from "./follow.js";
import { outputLost } from "./problems.js";
import { unseen } from "./resume.js";
import { exitOf, scrollbackOf } from "./state.js";

/** How much of its past a stream keeps, to find its place in a snapshot. */
const REMEMBERED_CHARACTERS = 1_000_000;

export function streamOutput(terminal: Terminal, options?: StreamOptions): EventStream<string> {
  const queue = new EventQueue<string>(terminal.context, "subscription", options);
  let seen = "";
  const emit = (text: unknown, replayed?: boolean): void => {
    if (!text || typeof text !== "string") return;
    seen += text;
    if (seen.length > 2 * REMEMBERED_CHARACTERS) seen = seen.slice(-REMEMBERED_CHARACTERS);
    queue.push(text, replayed);
  };
  const stop = follow(
    terminal,
    {
      snapshot(state) {
        const text = unseen(seen, scrollbackOf(state));
        emit(text);
        if (text === undefined) queue.end(outputLost());
        else if (exitOf(state)) queue.end();
      },
      action(action, replayed) {
        if (action.type === "terminal/data") emit(action.data, replayed);
        else if (action.type === "terminal/cleared") seen = "";
        else if (action.type === "terminal/exited") queue.end();
      },
    },
    (problem) => queue.end(problem),
  );
  return queue.onEnd(stop);
}
