import type { ActiveTurn, Message, ResponsePart, ToolCallState, Turn } from "@ahp/client";
import { count } from "../output/table.js";
import { plain, summaryOf, textsOf, withoutName } from "../output/tool-text.js";
import type { Page } from "./page.js";
import type { TurnEvent } from "./turn-events.js";

/** Writes one turn of a conversation, from its state or as it streams. */
export class TurnWriter {
  readonly #page: Page;
  readonly #outputLines: number;
  readonly #announced = new Set<string>();
  #partId?: string;
  /** The call that was announced last, if nothing has been written since. */
  #justAnnounced?: string;

  /** `outputLines` is how much of each tool's output to show. */
  constructor(page: Page, outputLines = Infinity) {
    this.#page = page;
    this.#outputLines = outputLines;
  }

  whole(turn: Turn | ActiveTurn): void {
    this.prompt(turn.message);
    for (const part of turn.responseParts ?? []) this.#part(part);
    if (!("state" in turn)) this.end("Still running.");
    else this.end(turn.state === "cancelled" ? "Cancelled." : undefined);
  }

  prompt(message: Message | undefined): void {
    this.#page.block(`${message?.text ?? ""}`, "> ", "bold");
    for (const { label } of message?.attachments ?? []) this.#page.block(`Attached: ${label}`, "> ", "dim");
    this.#page.block("");
  }

  update(update: TurnEvent): void {
    if (update.type === "text" || update.type === "notice") this.#justAnnounced = undefined;
    if (update.type === "toolCall") this.#call(update.toolCall);
    else if (update.type === "notice") this.#page.block(`Note: ${update.text}`, "", "yellow");
    else if (update.type === "text") {
      if (update.partId !== this.#partId) this.#page.endText();
      this.#partId = update.partId;
      this.#page.text(update.text);
    }
  }

  failure(sentence: string): void {
    this.#page.block(sentence, "", "red");
  }

  end(note?: string): void {
    if (note) this.#page.block(note, "", "dim");
    this.#page.block("");
  }

  #part(part: ResponsePart): void {
    const note = (text: string): void => this.#page.block(text, "", "dim");
    if (part?.kind === "markdown") this.update({ type: "text", text: `${part.content ?? ""}`, partId: part.id });
    else if (part?.kind === "toolCall") this.#call(part.toolCall, true);
    else if (part?.kind === "error") this.failure(`The turn failed: ${part.error?.message}`);
    else if (part?.kind === "systemNotification") this.update({ type: "notice", text: plain(part.content) });
    else if (part?.kind === "contentRef") note(`[Content] ${part.uri}`);
    else if (part?.kind === "inputRequest") {
      const { message, questions } = part.request;
      note(`[Question] ${message ?? questions?.[0]?.message ?? ""} (${part.response ?? "unanswered"})`);
    }
  }

  /** A call that waits for approval is announced only in history, since a live request shows all of it. */
  #call(call: ToolCallState, isHistory = false): void {
    const page = this.#page;
    page.endText();
    if (call.status === "streaming" || (call.status === "pending-confirmation" && !isHistory)) return;
    const name = `[${call.displayName}]`;
    if (!this.#announced.has(call.toolCallId)) {
      page.block(`${name} ${withoutName(call.displayName, summaryOf(call))}`, "", "dim");
      this.#announced.add(call.toolCallId);
      this.#justAnnounced = call.toolCallId;
    }
    if (call.status === "pending-confirmation") page.block(`${name} waits for approval`, "", "yellow");
    else if (call.status === "cancelled") page.block(`${name} ${call.reason}`, "", "yellow");
    else if (call.status === "completed") {
      const output = textsOf(call).join("\n").replace(/^\n+/, "").trimEnd();
      if (output && this.#justAnnounced !== call.toolCallId) {
        page.block(`${name} gave:`, "", "dim");
        this.#justAnnounced = undefined;
      }
      this.#output(output);
      if (!call.success)
        page.block(`${name} failed: ${call.error?.message ?? plain(call.pastTenseMessage)}`, "", "red");
    }
  }

  #output(text: string): void {
    if (!text) return;
    const lines = text.split("\n");
    const hidden = lines.length - this.#outputLines;
    const shown = hidden > 0 ? [...lines.slice(0, this.#outputLines), `… and ${count(hidden, "more line")}`] : lines;
    this.#page.block(shown.join("\n"), "  ", "dim");
  }
}
