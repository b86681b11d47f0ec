import type { StringOrMarkdown, ToolCallResult } from "@ahp/client";

export const plain = (text?: StringOrMarkdown): string => (typeof text === "string" ? text : (text?.markdown ?? ""));

/** The pieces of text that a tool returned. */
export const textsOf = ({ content = [] }: Pick<ToolCallResult, "content">): string[] =>
  content.flatMap((item) => (item.type === "text" ? [item.text] : []));
