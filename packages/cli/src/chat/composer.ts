import { emitKeypressEvents, type Key } from "node:readline";
import { type Context, untilAborted } from "../context.js";
import { oneLine } from "../output/controls.js";
import { painter } from "../output/style.js";
import type { Keyboard } from "../requests/keyboard.js";
import { LineEditor } from "./line-editor.js";
import type { Foot } from "./screen.js";

export interface ComposerEvents {
  message(text: string): void;
  /** Ctrl-C, with no message half typed. */
  interrupt(): void;
  /** Ctrl-D, or the end of input. */
  leave(): void;
  /** Something to draw again. */
  change(): void;
}

/** A terminal that is told so marks what is pasted, so that its newlines don't send it. */
export const BRACKETED_PASTE = { on: "\x1b[?2004h", off: "\x1b[?2004l" };
/** How much is drawn on each side of the cursor: more than a screen holds, however much was pasted. */
const DRAWN_CHARACTERS = 2_000;

interface Question {
  readonly prompt: string;
  readonly editor: LineEditor;
  settle(line: string | undefined): void;
}

/** The chat's input line. It takes messages, or the answer while a request is being asked. */
export class Composer implements Keyboard {
  readonly #context: Context;
  readonly #events: ComposerEvents;
  readonly #draft = new LineEditor();
  #question?: Question;
  #pasted?: string;
  #onDraftEmpty?: () => void;

  constructor(context: Context, events: ComposerEvents) {
    this.#context = context;
    this.#events = events;
    const { stdin } = context.io;
    emitKeypressEvents(stdin);
    stdin.setRawMode?.(true);
    stdin.on("keypress", this.#press).on("end", events.leave).on("error", events.leave).resume();
  }

  get mode(): "message" | "answer" | "request waiting" {
    if (this.#question) return "answer";
    return this.#onDraftEmpty ? "request waiting" : "message";
  }

  get input(): Foot["input"] {
    const { text, cursor } = this.#question?.editor ?? this.#draft;
    const { stdout, env } = this.#context.io;
    const prompt = painter(stdout, env)("bold", this.#question?.prompt ?? ">");
    const parts = [
      text.slice(Math.max(cursor - DRAWN_CHARACTERS, 0), cursor),
      text.slice(cursor, cursor + DRAWN_CHARACTERS),
    ];
    const [before = "", after = ""] = parts.map((part) => part.replaceAll("\n", "\n  "));
    return [`${prompt} ${before}`, after];
  }

  /** A request waits while a message is half typed, so that the rest of the message can't answer it. */
  async discardTyped(signal: AbortSignal): Promise<void> {
    if (!this.#draft.text) return;
    const emptied = new Promise<void>((resolve) => {
      this.#onDraftEmpty = resolve;
    });
    this.#events.change();
    await untilAborted(emptied, signal);
    this.#onDraftEmpty = undefined;
    this.#events.change();
  }

  async ask(question: string, signal: AbortSignal): Promise<string | undefined> {
    const { print, secrets } = this.#context;
    const prompt = secrets.hideKnown(oneLine(question));
    const editor = new LineEditor();
    const answered = new Promise<string | undefined>((settle) => {
      this.#question = { prompt, editor, settle };
    });
    this.#events.change();
    const line = await untilAborted(answered, signal);
    this.#question = undefined;
    editor.close();
    if (!signal.aborted) print.progress(`${prompt} ${line ?? ""}`);
    this.#events.change();
    return line?.trim();
  }

  close(): void {
    const { stdin } = this.#context.io;
    stdin.off("keypress", this.#press).off("end", this.#events.leave).pause();
    stdin.setRawMode?.(false);
    this.#draft.close();
  }

  readonly #press = (text: string | undefined, key: Key): void => {
    const editor = this.#question?.editor ?? this.#draft;
    const isEnter = key.name === "return" || key.name === "enter";
    if (key.name === "paste-start") this.#pasted = "";
    else if (key.name === "paste-end") {
      editor.insert(this.#pasted ?? "");
      this.#pasted = undefined;
    } else if (this.#pasted !== undefined) this.#pasted += text ?? "";
    else if (key.ctrl && key.name === "c") {
      if (!editor.take() || this.#question) this.#events.interrupt();
    } else if (key.ctrl && key.name === "d" && !editor.text) this.#events.leave();
    else if (key.name === "escape") this.#question?.settle(undefined);
    else if (isEnter && key.meta) editor.insert("\n");
    else if (isEnter && editor.cursor === editor.text.length && editor.text.endsWith("\\")) {
      editor.press(undefined, { name: "backspace" });
      editor.insert("\n");
    } else if (isEnter) this.#submit(editor.take());
    else editor.press(text, key);
    if (!this.#draft.text) this.#onDraftEmpty?.();
    this.#events.change();
  };

  #submit(text: string): void {
    if (this.#question) this.#question.settle(text);
    else if (text.trim()) this.#events.message(text);
  }
}
