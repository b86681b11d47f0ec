import type { StringOrMarkdown } from "@ahp/client";

/** Markdown as its source, for the places where no markup should hide or dress up a word. */
export const plainText = (text?: StringOrMarkdown) => (typeof text === "string" ? text : text?.markdown);

/** Spells out the characters that could make a command or an edit look like something else. */
export const revealed = (text: string) =>
  text.replace(/(?![\t\n]|\r\n)[\p{Cc}\p{Bidi_Control}]/gu, (character) => {
    return `<U+${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}>`;
  });
