import { PARAGRAPH_BREAK } from "./parts.js";
import { type ChatContext, TurnRun, type TurnSource } from "./turn.js";
import type { TurnHandle, TurnOptions } from "./types.js";

/** The app's handle on a turn. It is a plain object, so that it works through a proxy such as Vue's. */
export function openTurn(context: ChatContext, source: TurnSource, options: TurnOptions): TurnHandle {
  const run = new TurnRun(context, source, options);
  const release = (): void => run.release();
  const pieces = (type: "text" | "reasoning") => () =>
    run.read((entry) =>
      entry.type === "break" ? entry.of === type && PARAGRAPH_BREAK : entry.type === type && entry.text,
    );
  return {
    get id() {
      return run.id;
    },
    text: pieces("text"),
    reasoning: pieces("reasoning"),
    toolCalls: () => run.read((entry) => entry.type === "toolCall" && entry.toolCall),
    updates: () => run.read((entry) => entry.type !== "break" && entry),
    wait: (wait) => run.wait(wait?.signal),
    cancel: () => run.cancel(),
    resume: (given) => openTurn(context, run.resumption, { ...options, signal: undefined, ...given }),
    release,
    [Symbol.dispose]: release,
  };
}
