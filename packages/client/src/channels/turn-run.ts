import type {
  ActiveTurn,
  ChatReasoningAction,
  ChatState,
  MarkdownResponsePart,
  ResponsePart,
  StateAction,
} from "@ahp/abstractions";
import { type Delta, isDelta, PartIndex } from "./part-index.js";

export type BusyChat = ChatState & { activeTurn: ActiveTurn };

/** Below this many parts, the plain reducer's copy of them costs less than an index does. */
export const MIN_INDEXED_PARTS = 32;

/** These leave the turn running, and read no parts but those with one id and any that waits for input. */
const STAYS_IN_TURN = /^chat\/(delta|reasoning|responsePart|toolCall|input|usage|activityChanged)/;

export const gainsByIndex = (action: StateAction, parts: readonly ResponsePart[]): boolean =>
  parts.length >= MIN_INDEXED_PARTS && STAYS_IN_TURN.test(action.type);

const withParts = (chat: BusyChat, responseParts: ResponsePart[]): BusyChat => ({
  ...chat,
  activeTurn: { ...chat.activeTurn, responseParts },
});

/**
 * Applies a running turn's actions at a cost that doesn't grow with the turn. The reducer is shown only the parts that
 * an action can concern, and what it makes of them is written into one list, which is copied once after each read.
 */
export class TurnRun {
  readonly #reduce: (state: ChatState, action: StateAction) => ChatState;
  /** The chat, though its own list of parts may be out of date. */
  #chat: BusyChat;
  /** The last result, until an action outdates it. V8 is slow to copy a copy of a copy, so reads start from `#chat`. */
  #read?: BusyChat;
  #parts: ResponsePart[];
  /** Set while `#parts` is in no state that has been given out, and so may be written to. */
  #ownsParts = false;
  #index?: PartIndex;
  /** The last action's, if it was a delta. More text for the same part needs no reducer. */
  #type?: string;
  #turnId?: string;
  #partId?: string;
  #textAt = 0;
  #textPart?: MarkdownResponsePart;
  #content = "";
  #hasUnwrittenText = false;

  /** `first` is the action that led from `before` to `after`. */
  constructor(
    reduce: (state: ChatState, action: StateAction) => ChatState,
    first: StateAction,
    before: BusyChat,
    after: BusyChat,
  ) {
    this.#reduce = reduce;
    this.#chat = after;
    this.#parts = after.activeTurn.responseParts;
    if (!isDelta(first)) return;
    const earlier = before.activeTurn.responseParts;
    this.#followText(
      first,
      this.#parts.findLastIndex((part, index) => part !== earlier[index]),
    );
  }

  join(action: StateAction): boolean {
    const { type, turnId, partId, content, startedAt, duration } = action as ChatReasoningAction;
    const continues = type === this.#type && partId === this.#partId && turnId === this.#turnId;
    if (continues && startedAt === undefined && duration === undefined) {
      this.#content += content;
      this.#hasUnwrittenText = true;
      return true;
    }
    if (!gainsByIndex(action, this.#parts)) return false;
    this.#index ??= new PartIndex(this.#parts);
    if (this.#index.isUnusable) return false;
    this.#writeText();
    this.#type = undefined;
    this.#chat = this.#read ?? this.#chat;
    this.#read = undefined;
    this.#apply(action, this.#index);
    return true;
  }

  result(): ChatState {
    this.#writeText();
    if (this.#ownsParts) this.#read = withParts(this.#chat, this.#parts);
    this.#ownsParts = false;
    return this.#read ?? this.#chat;
  }

  #apply(action: StateAction, index: PartIndex): void {
    const indexes = index.indexesFor(action);
    const shown = indexes.map((at) => this.#parts[at] as ResponsePart);
    const before = withParts(this.#chat, shown);
    const after = this.#reduce(before, action) as BusyChat;
    if (after === before) return;
    const { activeTurn } = after;
    this.#chat =
      activeTurn === before.activeTurn
        ? { ...after, activeTurn: this.#chat.activeTurn }
        : withParts(after, this.#chat.activeTurn.responseParts);
    if (activeTurn.responseParts === shown) return;
    for (const [place, part] of activeTurn.responseParts.entries()) {
      const at = indexes[place] ?? this.#parts.length;
      index.note(at, part, this.#parts[at]);
      this.#write(at, part);
    }
    // Text goes to the first part with the id.
    if (isDelta(action)) this.#followText(action, indexes[0] as number);
  }

  #followText({ type, turnId, partId }: Delta, at: number): void {
    this.#type = type;
    this.#turnId = turnId;
    this.#partId = partId;
    this.#textAt = at;
    this.#textPart = this.#parts[at] as MarkdownResponsePart;
    this.#content = this.#textPart.content;
  }

  #writeText(): void {
    const part = this.#textPart;
    if (part && this.#hasUnwrittenText) this.#write(this.#textAt, { ...part, content: this.#content });
    this.#hasUnwrittenText = false;
  }

  #write(at: number, part: ResponsePart): void {
    // Adding to the end of an exact copy would copy it again.
    if (!this.#ownsParts) this.#parts = this.#parts[at] ? this.#parts.slice() : this.#parts.concat([part]);
    this.#ownsParts = true;
    this.#parts[at] = part;
  }
}
