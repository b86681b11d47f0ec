import type { AgentTurn } from "../agent.js";
import { nextTask } from "../support/next-task.js";
import type { Pen, TurnWriter } from "./turn-writer.js";

/** An agent that never waits for anything real would starve the sockets, so it is made to pause after this much. */
const PAUSE_AFTER = 64 * 1024;
/** What a delta costs besides its text. */
const FRAME_SIZE = 256;
/** After this much the agent waits for the store, however recently it was written. */
const SAVE_AFTER = 1024 * 1024;

interface Pacing {
  now(): string;
  save(): Promise<void>;
  /** A promise if the chat's readers are behind. */
  readers(): Promise<void> | undefined;
}

const DONE = Promise.resolve();

/** A turn's `text` and `reasoning`, which share one account of how far ahead the agent is. */
export function textStream(writer: TurnWriter, pacing: Pacing): Pick<AgentTurn, "text" | "reasoning"> {
  const { chat, turnId } = writer;
  let sincePause = 0;
  let sinceSave = 0;

  function openPart({ turn, emit }: Pen, kind: "markdown" | "reasoning", newPart: boolean | undefined): string {
    const last = turn.responseParts.at(-1);
    if (last?.kind === kind && !newPart) return last.id;
    const id = `part-${turn.responseParts.length}`;
    const timing = kind === "reasoning" ? { startedAt: pacing.now() } : {};
    emit({ type: "chat/responsePart", turnId, part: { kind, id, content: "", ...timing } });
    return id;
  }

  async function pause(written: Promise<void> | undefined): Promise<void> {
    sincePause = 0;
    const mustSave = sinceSave >= SAVE_AFTER;
    if (mustSave) sinceSave = 0;
    await written;
    if (mustSave) await pacing.save();
    await nextTask();
    if (writer.isRunning) await pacing.readers();
  }

  const streamOf =
    (kind: "markdown" | "reasoning", type: "chat/delta" | "chat/reasoning"): AgentTurn["text"] =>
    (content, options) => {
      // Not a settled promise, or an agent that ignores its cancel and loops would hang the process.
      if (!writer.isRunning) return nextTask();
      const written = writer.guard(() => {
        if (typeof content !== "string") throw new TypeError(`A turn's text must be a string, not ${typeof content}.`);
        writer.spend(content.length);
        sincePause += content.length + FRAME_SIZE;
        sinceSave += content.length;
        if (content === "") return undefined;
        const newPart = options?.newPart;
        return writer.write((pen) =>
          pen.change.onChat(chat, { type, turnId, partId: openPart(pen, kind, newPart), content }),
        );
      });
      return sincePause >= PAUSE_AFTER ? pause(written) : (written ?? DONE);
    };

  return { text: streamOf("markdown", "chat/delta"), reasoning: streamOf("reasoning", "chat/reasoning") };
}
