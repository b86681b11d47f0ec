import type { Context } from "../context.js";
import { stripControls } from "../output/controls.js";
import type { Style } from "../output/style.js";

/** Where a conversation is written. It makes a host's text safe. */
export interface Page {
  /** A piece of the agent's Markdown. */
  text(piece: string): void;
  /** Finishes the Markdown so far. */
  endText(): void;
  /** Text that isn't Markdown, with `margin` before each of its lines. */
  block(text: string, margin?: string, style?: Style): void;
}

/** For a file or a pipe: the Markdown as the agent wrote it. */
export function plainPage({ print }: Context): Page {
  return {
    text: (piece) => print.text(piece),
    endText: () => print.endText(),
    block(text, margin = "") {
      print.endText();
      for (const line of stripControls(text).split("\n")) print.text(`${margin}${line}\n`);
    },
  };
}
