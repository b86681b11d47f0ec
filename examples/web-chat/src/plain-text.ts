import type { StringOrMarkdown } from "@ahp/client";

/** Markdown is shown as its source. To render it, use a library that escapes HTML and loads no remote images. */
export const plainText = (text?: StringOrMarkdown) => (typeof text === "string" ? text : text?.markdown);
