import type { ChatAction } from "@ahp/abstractions";
import { decodeChat, encodeChat, recovered } from "../store/records.js";
import type { StoreChange, StoredChat } from "../store/session-store.js";
import type { Chat, Step } from "./change.js";

/** The changes that would bring the store up to date, and what to call once it has taken them. */
export interface Save {
  readonly changes: StoreChange[];
  done(): void;
}

/** Each of these replaces the one before it, so a journal of them can grow far past the size of its turn. */
const REPLACING = new Set(["chat/toolCallContentChanged", "chat/inputAnswerChanged"]);
/** A journal is started afresh once such actions outweigh its first entry by this much. */
const JOURNAL_SLACK = 1024 * 1024;

const turnActionsIn = (steps: readonly Step[], uri: string): ChatAction[] =>
  steps.flatMap((step) =>
    step.kind === "chat" && step.after.resource === uri && step.before.activeTurn !== step.after.activeTurn
      ? [step.action]
      : [],
  );

/** A chat in memory, and how far the store is behind it. */
export class LiveChat {
  chat: Chat;
  /** The length of the finished turns' JSON. */
  historySize = 0;
  #saved: Chat | undefined;
  #savedData = "";
  #turnSizes: number[] = [];
  /** The running turn's actions since the last save. Neighbouring deltas are joined. */
  #unsaved: ChatAction[] = [];
  /** How much more of `REPLACING` actions the journal takes. */
  #journalRoom = 0;

  constructor(chat: Chat) {
    this.chat = chat;
  }

  static load(stored: StoredChat): LiveChat {
    const saved = decodeChat(stored);
    const live = new LiveChat(recovered(saved));
    live.#markSaved(
      saved,
      stored.data,
      stored.turns.map((turn) => turn.length),
    );
    return live;
  }

  get size(): number {
    return this.historySize + this.#savedData.length;
  }

  /** Whether it could be dropped from memory and read again with no difference. */
  get isIdle(): boolean {
    return this.chat === this.#saved && !this.chat.state.activeTurn;
  }

  /** Notes an action that was committed ahead of the store. */
  remember(action: ChatAction): void {
    const last = this.#unsaved.at(-1);
    const isText = action.type === "chat/delta" || (action.type === "chat/reasoning" && action.duration === undefined);
    if (isText && last?.type === action.type && last.partId === action.partId) {
      this.#unsaved[this.#unsaved.length - 1] = { ...last, content: last.content + action.content };
    } else this.#unsaved.push(action);
  }

  /** Plans the save of `next`, to which `steps` lead from the committed chat. */
  plan(session: string, next: Chat, steps: readonly Step[]): Save | undefined {
    if (next === this.#saved) return undefined;
    const { resource: uri, turns, activeTurn } = next.state;
    const saved = this.#saved?.state;
    const changes: StoreChange[] = [];
    const data = encodeChat(next);
    if (data !== this.#savedData) changes.push({ type: "putChat", uri, session, data });
    let turnSizes = this.#turnSizes;
    let journalRoom = this.#journalRoom;
    let entries: string[] = [];
    const isSameTurn = saved?.turns === turns && !saved.activeTurn === !activeTurn;
    for (const action of isSameTurn && activeTurn ? [...this.#unsaved, ...turnActionsIn(steps, uri)] : []) {
      const entry = JSON.stringify(action);
      entries.push(entry);
      if (REPLACING.has(action.type)) journalRoom -= entry.length;
    }
    if (!isSameTurn || journalRoom < 0) {
      const firstChanged = turns.findIndex((turn, index) => turn !== saved?.turns[index]);
      const keep = firstChanged < 0 ? turns.length : firstChanged;
      const added = turns.slice(keep).map((turn) => JSON.stringify(turn));
      changes.push({ type: "setTurns", chat: uri, keep, turns: added });
      turnSizes = turnSizes.slice(0, keep).concat(added.map((turn) => turn.length));
      entries = activeTurn ? [JSON.stringify(activeTurn)] : [];
      journalRoom = JOURNAL_SLACK + (entries[0]?.length ?? 0);
    }
    if (entries.length > 0) changes.push({ type: "appendJournal", chat: uri, entries });
    const done = (): void => {
      this.#markSaved(next, data, turnSizes);
      this.#journalRoom = journalRoom;
    };
    return { changes, done };
  }

  #markSaved(chat: Chat, data: string, turnSizes: number[]): void {
    if (turnSizes !== this.#turnSizes) this.historySize = turnSizes.reduce((sum, size) => sum + size, 0);
    this.#saved = chat;
    this.#savedData = data;
    this.#turnSizes = turnSizes;
    this.#unsaved = [];
  }
}
