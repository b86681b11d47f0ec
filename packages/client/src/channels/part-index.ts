import type { ChatDeltaAction, ChatReasoningAction, ResponsePart, StateAction } from "@ahp/abstractions";

export type Delta = ChatDeltaAction | ChatReasoningAction;

export const isDelta = (action: StateAction): action is Delta =>
  action.type === "chat/delta" || action.type === "chat/reasoning";

const idOf = (part: ResponsePart & { id?: string }) => (part.kind === "toolCall" ? part.toolCall.toolCallId : part.id);

const waitsForInput = (part: ResponsePart): boolean =>
  part.kind === "toolCall"
    ? ["pending-confirmation", "pending-result-confirmation", "auth-required"].includes(part.toolCall.status)
    : part.kind === "inputRequest" && part.response === undefined;

/** Where a turn's parts are, by their id, and which of them wait for input. */
export class PartIndex {
  readonly #indexesById = new Map<unknown, number[]>();
  readonly #waiting = new Set<number>();
  /** A part is malformed or has changed its id, so only the whole list shows what the reducer would do. */
  isUnusable = false;

  constructor(parts: readonly ResponsePart[]) {
    for (const [index, part] of parts.entries()) this.note(index, part);
  }

  /** The parts with the action's id, and then one other that waits for input, since the chat's status depends on that. */
  indexesFor(action: StateAction): number[] {
    const { type, toolCallId } = action as { type: string; toolCallId?: string };
    // An open question is one of the parts that wait.
    if (type.startsWith("chat/input")) return [...this.#waiting];
    if (!isDelta(action) && !type.startsWith("chat/toolCall")) return [];
    const named = this.#indexesById.get(isDelta(action) ? action.partId : toolCallId) ?? [];
    for (const index of this.#waiting) if (!named.includes(index)) return [...named, index];
    return [...named];
  }

  /** Takes a part that is new, or that takes the place of `earlier`. */
  note(index: number, part: ResponsePart, earlier?: ResponsePart): void {
    try {
      const id = idOf(part);
      if (!this.#indexesById.has(id)) this.#indexesById.set(id, []);
      if (!earlier) this.#indexesById.get(id)?.push(index);
      this.isUnusable ||= !part || (!!earlier && idOf(earlier) !== id);
      if (waitsForInput(part)) this.#waiting.add(index);
      else this.#waiting.delete(index);
    } catch {
      this.isUnusable = true;
    }
  }
}
