import { AhpError, type Problem, type ToolCallState } from "@ahp/abstractions";
import { replyRewritten } from "../sessions/problems.js";
import { type AnyTurn, textOf } from "./turn-state.js";
import type { TurnUpdate } from "./types.js";

type TextKind = "markdown" | "reasoning";

/**
 * A turn's updates, kept once for all its readers, each of whom has only a position. Pieces of text come straight from
 * actions where they can: cutting each from the growing reply would copy the whole reply every time.
 */
export class TurnLog {
  readonly #updates: (TurnUpdate | undefined)[] = [];
  readonly #logged = { markdown: "", reasoning: "" };
  /** The kind of the first part with each id, which is the part that a delta extends. */
  readonly #kinds = new Map<string, string>();
  readonly #seenCalls = new WeakSet<ToolCallState>();
  readonly #latestCalls = new Map<string, { status: string; index: number }>();
  readonly #sleepers: (() => void)[] = [];
  #ended?: { problem?: Problem };

  /** Takes in a part of the turn that is new. */
  addPart({ kind, id, content }: { kind: TextKind; id: string; content: string }): void {
    this.#notePart(id, kind);
    this.#addText(kind, content);
  }

  addDelta(kind: TextKind, partId: string, content: string): void {
    if (this.#kinds.get(partId) === kind) this.#addText(kind, content);
  }

  /** Logs whatever the turn has beyond the log. A snapshot may have cut the parts anew, so text is compared as a whole. */
  catchUp(turn?: AnyTurn): void {
    const parts = turn?.responseParts ?? [];
    const { markdown } = this.#logged;
    const length = parts.reduce((sum, part) => sum + (part.kind === "markdown" ? part.content.length : 0), 0);
    // Comparing copies the reply, so it is done only where there is a gap, and at the end.
    const due = length !== markdown.length || (turn && "state" in turn);
    if (due && !textOf(parts, "markdown").startsWith(markdown)) this.end(replyRewritten());
    this.#kinds.clear();
    const offsets = { markdown: 0, reasoning: 0 };
    for (const part of parts) {
      if (part.kind === "toolCall") this.#addCall(part.toolCall);
      else if (part.kind === "markdown" || part.kind === "reasoning") {
        const { kind, id, content } = part;
        if (typeof content !== "string") throw new TypeError();
        const known = this.#logged[kind].length - offsets[kind];
        this.#notePart(id, kind);
        if (known < content.length) this.#addText(kind, content.slice(known));
        offsets[kind] += content.length;
      }
    }
  }

  /** The last problem given is the one that readers get. */
  end(problem = this.#ended?.problem): void {
    this.#ended = { problem };
    this.#wake();
  }

  async *read<T>(pick: (update: TurnUpdate) => T | false): AsyncGenerator<T> {
    for (let index = 0; ; index++) {
      while (index === this.#updates.length) {
        if (this.#ended?.problem) throw new AhpError(this.#ended.problem);
        if (this.#ended) return;
        await new Promise<void>((wake) => this.#sleepers.push(wake));
      }
      const update = this.#updates[index];
      const item = update && pick(update);
      if (item) yield item;
    }
  }

  #notePart(id: string, kind: string): void {
    if (!this.#kinds.has(id)) this.#kinds.set(id, kind);
  }

  #addText(kind: TextKind, text: string): void {
    if (!text) return;
    this.#logged[kind] += text;
    this.#add({ type: kind === "markdown" ? "text" : kind, text });
  }

  #addCall(toolCall: ToolCallState): void {
    const { toolCallId, status } = toolCall;
    this.#notePart(toolCallId, "toolCall");
    if (this.#seenCalls.has(toolCall)) return;
    this.#seenCalls.add(toolCall);
    const latest = this.#latestCalls.get(toolCallId);
    if (latest?.status === status) {
      if (status === "completed" || status === "cancelled") return;
      // Each version holds all of the call's output so far, so keeping them all would take quadratic memory.
      this.#updates[latest.index] = undefined;
    }
    this.#latestCalls.set(toolCallId, { status, index: this.#updates.length });
    this.#add({ type: "toolCall", toolCall });
  }

  #add(update: TurnUpdate): void {
    if (!this.#ended) this.#updates.push(update);
    this.#wake();
  }

  #wake(): void {
    while (this.#sleepers.length) this.#sleepers.pop()?.();
  }
}
