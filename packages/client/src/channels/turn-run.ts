import type {
  ActiveTurn,
  ChatDeltaAction,
  ChatReasoningAction,
  ChatState,
  MarkdownResponsePart,
  ResponsePart,
  StateAction,
} from "@ahp/abstractions";

type Delta = ChatDeltaAction | ChatReasoningAction;
export type BusyChat = ChatState & { activeTurn: ActiveTurn };

export const isDelta = (action: StateAction): action is Delta =>
  action.type === "chat/delta" || action.type === "chat/reasoning";

/** These leave the turn running, and read no parts but those with one id and any that waits for input. */
export const staysInTurn = ({ type }: StateAction): boolean =>
  /^chat\/(delta|reasoning|responsePart|toolCall|input|usage|activityChanged)/.test(type);

const idOf = (part: ResponsePart & { id?: string }) => (part.kind === "toolCall" ? part.toolCall.toolCallId : part.id);

const waitsForInput = (part: ResponsePart): boolean =>
  part.kind === "toolCall"
    ? ["pending-confirmation", "pending-result-confirmation", "auth-required"].includes(part.toolCall.status)
    : part.kind === "inputRequest" && part.response === undefined;

const withParts = (chat: BusyChat, responseParts: ResponsePart[]): BusyChat => ({
  ...chat,
  activeTurn: { ...chat.activeTurn, responseParts },
});

/**
 * Applies a running turn's actions at a cost that doesn't grow with the turn. The reducer is shown only the parts that
 * an action can concern, and what it makes of them is written into one list, which is copied when it is read.
 */
export class TurnRun {
  readonly #reduce: (state: ChatState, action: StateAction) => ChatState;
  /** The chat, though its own list of parts is out of date while `#partsChanged`. */
  #chat: BusyChat;
  #partsChanged = false;
  /** The last result, where that is newer than `#chat`. V8 is slow to copy a copy of a copy, so reads start afresh. */
  #read?: BusyChat;
  readonly #parts: ResponsePart[] = [];
  readonly #indexesById = new Map<unknown, number[]>();
  readonly #waiting = new Set<number>();
  /** A part is malformed or has changed its id, so only the whole list shows what the reducer would do. */
  #isUnusable = false;
  /** The part that the last action appended text to. More text for it needs no reducer. */
  #text?: { first: Delta; index: number; part: MarkdownResponsePart; content: string };

  constructor(reduce: (state: ChatState, action: StateAction) => ChatState, chat: BusyChat) {
    this.#reduce = reduce;
    this.#chat = chat;
    for (const part of chat.activeTurn.responseParts) this.#put(this.#parts.length, part);
  }

  join(action: StateAction): boolean {
    const text = this.#text;
    const { type, turnId, partId, content, startedAt, duration } = action as ChatReasoningAction;
    const continues = text && type === text.first.type && partId === text.first.partId && turnId === text.first.turnId;
    if (continues && startedAt === undefined && duration === undefined) {
      text.content += content;
      this.#partsChanged = true;
      return true;
    }
    if (this.#isUnusable || !staysInTurn(action)) return false;
    this.#writeText();
    this.#text = undefined;
    this.#chat = this.#read ?? this.#chat;
    this.#read = undefined;
    this.#apply(action);
    return true;
  }

  result(): ChatState {
    this.#writeText();
    if (this.#partsChanged) this.#read = withParts(this.#chat, this.#parts.slice());
    this.#partsChanged = false;
    return this.#read ?? this.#chat;
  }

  #apply(action: StateAction): void {
    const indexes = this.#indexesFor(action);
    const shown = indexes.map((index) => this.#parts[index] as ResponsePart);
    const before = withParts(this.#chat, shown);
    const after = this.#reduce(before, action) as BusyChat;
    if (after === before) return;
    const { activeTurn } = after;
    this.#chat =
      activeTurn === before.activeTurn
        ? { ...after, activeTurn: this.#chat.activeTurn }
        : withParts(after, this.#chat.activeTurn.responseParts);
    if (activeTurn.responseParts === shown) return;
    this.#partsChanged = true;
    for (const [at, part] of activeTurn.responseParts.entries()) this.#put(indexes[at] ?? this.#parts.length, part);
    if (!isDelta(action)) return;
    // Text goes to the first part with the id.
    const part = activeTurn.responseParts[0] as MarkdownResponsePart;
    this.#text = { first: action, index: indexes[0] as number, part, content: part.content };
  }

  /** The parts with the action's id, and then one other that waits for input, since the chat's status depends on that. */
  #indexesFor(action: StateAction): number[] {
    const { type, toolCallId } = action as { type: string; toolCallId?: string };
    // An open question is one of the parts that wait.
    if (type.startsWith("chat/input")) return [...this.#waiting];
    if (!isDelta(action) && !type.startsWith("chat/toolCall")) return [];
    const named = this.#indexesById.get(isDelta(action) ? action.partId : toolCallId) ?? [];
    for (const index of this.#waiting) if (!named.includes(index)) return [...named, index];
    return [...named];
  }

  #put(index: number, part: ResponsePart): void {
    const earlier = this.#parts[index];
    this.#parts[index] = part;
    try {
      const id = idOf(part);
      if (!this.#indexesById.has(id)) this.#indexesById.set(id, []);
      if (!earlier) this.#indexesById.get(id)?.push(index);
      this.#isUnusable ||= !part || (!!earlier && idOf(earlier) !== id);
      if (waitsForInput(part)) this.#waiting.add(index);
      else this.#waiting.delete(index);
    } catch {
      this.#isUnusable = true;
    }
  }

  #writeText(): void {
    const text = this.#text;
    if (text && this.#partsChanged) this.#parts[text.index] = { ...text.part, content: text.content };
  }
}
