import type { ChannelEvent, ChatHandle, ResponsePart, TurnHandle, TurnUpdate } from "@ahp/client";
import { plain } from "../output/tool-text.js";
import { turnIn } from "../sessions/chats.js";

/** A notice is the host's own word within a turn, such as that the reply was cut short. */
export type TurnEvent = TurnUpdate | { readonly type: "notice"; readonly text: string };

const isPartOf = (update: TurnUpdate, part: ResponsePart | undefined): boolean =>
  update.type === "toolCall"
    ? part?.kind === "toolCall" && part.toolCall.toolCallId === update.toolCall.toolCallId
    : (part?.kind === "markdown" || part?.kind === "reasoning") && part.id === update.partId;

/** Finds a turn's notices in the chat's state, which it reads only when an event says that there may be a new one. */
class Notices {
  readonly #parts: () => readonly ResponsePart[];
  /** The next part to look at, and how many notices come before it. */
  #position = { index: 0, passed: 0 };
  #given = 0;
  mayHaveMore = true;

  constructor(parts: () => readonly ResponsePart[]) {
    this.#parts = parts;
  }

  hear(event: ChannelEvent<unknown>): void {
    // A snapshot may cut the turn into parts anew.
    if (event.type === "snapshot") this.#position = { index: 0, passed: 0 };
    const action = event.type === "action" ? event.envelope.action : undefined;
    const isNotice = action?.type === "chat/responsePart" && action.part?.kind === "systemNotification";
    this.mayHaveMore ||= isNotice || event.type === "snapshot";
  }

  /** Those not yet given that come before an update's part or, with no update, all of them. */
  take(update?: TurnUpdate): TurnEvent[] {
    if (!this.mayHaveMore) return [];
    const parts = this.#parts();
    const position = this.#position;
    let end = update ? position.index : parts.length;
    while (update && end < parts.length && !isPartOf(update, parts[end])) end++;
    if (update && end >= parts.length) return [];
    const texts = parts
      .slice(position.index, end)
      .flatMap((part) => (part?.kind === "systemNotification" ? [plain(part.content)] : []));
    const fresh = texts.slice(Math.max(this.#given - position.passed, 0));
    this.#position = { index: end, passed: position.passed + texts.length };
    this.#given += fresh.length;
    this.mayHaveMore = !!update;
    return fresh.map((text) => ({ type: "notice", text }));
  }
}

/** A turn's updates, with its notices in their places. Like `updates()`, it throws if the turn fails. */
export async function* turnEvents(chat: ChatHandle, turn: TurnHandle): AsyncGenerator<TurnEvent> {
  const updates = turn.updates()[Symbol.asyncIterator]();
  const notices = new Notices(() => {
    const parts = turnIn(chat, turn.id)?.responseParts;
    return Array.isArray(parts) ? parts : [];
  });
  let wake = (): void => {};
  const stop = chat.channel.onEvent((event) => {
    notices.hear(event);
    wake();
  });
  /** Gives nothing if there is a notice to look for, and no update that could come before it. */
  const unlessNotice = (next: Promise<IteratorResult<TurnUpdate>>) =>
    new Promise<IteratorResult<TurnUpdate> | undefined>((resolve, reject) => {
      next.then(resolve, reject);
      wake = () => notices.mayHaveMore && void setImmediate(resolve, undefined);
      wake();
    });

  try {
    for (let next = updates.next(); ; ) {
      const step = await unlessNotice(next);
      yield* notices.take(step?.value);
      if (step?.done) return;
      if (!step) continue;
      yield step.value;
      next = updates.next();
    }
  } catch (error) {
    yield* notices.take();
    throw error;
  } finally {
    stop();
  }
}
