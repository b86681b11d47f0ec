import { AhpError, type Problem, type ResponsePart, type ToolCallState } from "@ahp/abstractions";
import { sizeOf } from "../support/plain-data.js";
import {
  type AnyTurn,
  callOf,
  changedIndexes,
  isText,
  PARAGRAPH_BREAK,
  partsOf,
  type TextKind,
  type TextPart,
  textOf,
  wouldRunTogether,
} from "./parts.js";
import { replyRewritten, tooManyUpdates } from "./problems.js";
import type { TurnUpdate } from "./types.js";

/** A paragraph break belongs to no part, so it is no update. */
export type LogEntry = TurnUpdate | { readonly type: "break"; readonly of: "text" | "reasoning" };

/** About what an entry takes, besides the text that it shares with the chat's state. */
const BYTES_PER_ENTRY = 64;

/** How far the text of one kind has been logged. */
interface Progress {
  readonly type: "text" | "reasoning";
  /** All of it, with its paragraph breaks. */
  logged: string;
  /** The latest piece, and where that came from. */
  piece: string;
  partId: string;
  group: number;
  /** The first half of a surrogate pair, held back until the second comes. */
  half: string;
}

const noProgress = (type: Progress["type"]): Progress => ({
  type,
  logged: "",
  piece: "",
  partId: "",
  group: 0,
  half: "",
});

/**
 * A turn's updates, kept once for all its readers, each of whom has only a position. Pieces of text come straight from
 * actions where they can: cutting each from the growing reply would copy the whole reply every time.
 */
export class TurnLog {
  readonly #limitBytes: number;
  readonly #onReaderWaits: () => void;
  readonly #entries: (LogEntry | undefined)[] = [];
  readonly #progress = { markdown: noProgress("text"), reasoning: noProgress("reasoning") };
  /** The first part with each id, which is the one that a delta extends. Neighbours of one kind share a group. */
  readonly #partsById = new Map<string, { kind: string; group: number }>();
  #lastPart = { kind: "", group: 0 };
  #partCount = 0;
  #seenParts: readonly ResponsePart[] = [];
  readonly #seenCalls = new WeakSet<ToolCallState>();
  readonly #latestCalls = new Map<string, { toolCall: ToolCallState; index: number }>();
  readonly #sleepers: (() => void)[] = [];
  #bytes = 0;
  #ended?: { problem?: Problem };

  constructor(limitBytes: number, onReaderWaits: () => void) {
    this.#limitBytes = limitBytes;
    this.#onReaderWaits = onReaderWaits;
  }

  /** Whether a reader has had every update, and waits for the next. */
  get hasWaitingReader(): boolean {
    return this.#sleepers.length > 0;
  }

  /** Takes in a part of the turn that is new. */
  addPart(part: TextPart): void {
    this.#addText(part.kind, part.id, this.#notePart(part), part.content);
  }

  addDelta(kind: TextKind, partId: string, content: string): void {
    const part = this.#partsById.get(partId);
    if (part?.kind === kind) this.#addText(kind, partId, part.group, content);
  }

  /**
   * Logs whatever the turn has beyond the log. `hasAllText` says that its text has all come in by the methods above.
   * Returns whether text was read from the turn.
   */
  catchUp(turn: AnyTurn | undefined, hasAllText: boolean): boolean {
    const parts = partsOf(turn);
    const changed = changedIndexes(this.#seenParts, parts);
    const hasNewText = changed.some((index) => index >= this.#partCount && isText(parts[index]));
    this.#seenParts = parts;
    if (!hasAllText || hasNewText || (turn && "state" in turn)) {
      this.#readWhole(turn);
      return true;
    }
    for (const index of changed) {
      if (index >= this.#partCount) this.#notePart(parts[index]);
      this.#addCall(callOf(parts[index]));
    }
    return false;
  }

  /** The last problem given is the one that readers get. */
  end(problem = this.#ended?.problem): void {
    for (const { type, half, partId } of Object.values(this.#progress)) {
      if (half && !problem) this.#add({ type, text: half, partId });
    }
    this.#ended = { problem };
    this.#wake();
  }

  async *read<T>(pick: (entry: LogEntry) => T | false): AsyncGenerator<T> {
    for (let index = 0; ; index++) {
      while (index === this.#entries.length) {
        if (this.#ended?.problem) throw new AhpError(this.#ended.problem);
        if (this.#ended) return;
        await new Promise<void>((wake) => {
          this.#sleepers.push(wake);
          this.#onReaderWaits();
        });
      }
      const entry = this.#entries[index];
      const item = entry && pick(entry);
      if (item) yield item;
    }
  }

  /** A snapshot may have cut the parts anew, so text is compared as a whole, and not part by part. */
  #readWhole(turn?: AnyTurn): void {
    if (!textOf(turn, "markdown").startsWith(this.#progress.markdown.logged)) this.end(replyRewritten());
    this.#partsById.clear();
    this.#partCount = 0;
    const passed = { markdown: { length: 0, piece: "", group: 0 }, reasoning: { length: 0, piece: "", group: 0 } };
    for (const part of partsOf(turn)) {
      const group = this.#notePart(part);
      this.#addCall(callOf(part));
      if (!isText(part) || !part.content) continue;
      const { kind, id, content } = part;
      const progress = this.#progress[kind];
      const before = passed[kind];
      const hasBreak = group !== before.group && wouldRunTogether(before.piece, content);
      const start = before.length + (hasBreak ? PARAGRAPH_BREAK.length : 0);
      const known = progress.logged.length - start;
      // This part's text has begun already, so what follows needs no break.
      if (known > 0) progress.group = group;
      if (known < content.length) this.#addText(kind, id, group, content.slice(Math.max(known, 0)));
      passed[kind] = { length: start + content.length, piece: content, group };
    }
  }

  /** Gives the part's group. */
  #notePart(part?: ResponsePart & { id?: string }): number {
    const kind = part?.kind ?? "";
    const id = callOf(part)?.toolCallId ?? part?.id;
    if (kind !== this.#lastPart.kind) this.#lastPart = { kind, group: this.#lastPart.group + 1 };
    if (id !== undefined && !this.#partsById.has(id)) this.#partsById.set(id, this.#lastPart);
    this.#partCount++;
    return this.#lastPart.group;
  }

  #addText(kind: TextKind, partId: string, group: number, piece: string): void {
    if (!piece) return;
    const progress = this.#progress[kind];
    const { type } = progress;
    if (group !== progress.group && wouldRunTogether(progress.piece, piece)) {
      progress.logged += PARAGRAPH_BREAK;
      this.#add({ type: "break", of: type });
    }
    let text = progress.half + piece;
    const last = piece.charCodeAt(piece.length - 1);
    progress.logged += piece;
    progress.piece = piece;
    progress.partId = partId;
    progress.group = group;
    progress.half = last >= 0xd800 && last <= 0xdbff ? piece.slice(-1) : "";
    if (progress.half) text = text.slice(0, -1);
    if (text) this.#add({ type, text, partId });
  }

  #addCall(toolCall?: ToolCallState): void {
    if (!toolCall || this.#seenCalls.has(toolCall)) return;
    const { toolCallId, status } = toolCall;
    this.#seenCalls.add(toolCall);
    const latest = this.#latestCalls.get(toolCallId);
    if (latest?.toolCall.status === status) {
      if (status === "completed" || status === "cancelled") return;
      // Each version holds all of the call's output so far, so keeping them all would take quadratic memory.
      if (latest) this.#entries[latest.index] = undefined;
    } else if (latest) this.#bytes += sizeOf(latest.toolCall);
    this.#latestCalls.set(toolCallId, { toolCall, index: this.#entries.length });
    this.#add({ type: "toolCall", toolCall });
  }

  #add(entry: LogEntry): void {
    if (this.#ended) return;
    this.#bytes += BYTES_PER_ENTRY;
    if (this.#bytes > this.#limitBytes) this.#ended = { problem: tooManyUpdates(this.#limitBytes) };
    else this.#entries.push(entry);
    this.#wake();
  }

  #wake(): void {
    while (this.#sleepers.length) this.#sleepers.pop()?.();
  }
}
