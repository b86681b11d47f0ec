import type { StringOrMarkdown, ToolCallResult, ToolCallRunningState } from "@ahp/client";

export const plain = (text?: StringOrMarkdown): string => (typeof text === "string" ? text : (text?.markdown ?? ""));

/** The pieces of text that a tool returned. */
export const textsOf = ({ content = [] }: Pick<ToolCallResult, "content">): string[] =>
  content.flatMap((item) => (item.type === "text" ? [item.text] : []));

/** A shell call is shown by its command, which says more than its message does. */
export const summaryOf = ({
  toolInput,
  invocationMessage,
}: Pick<ToolCallRunningState, "toolInput" | "invocationMessage">): string =>
  typeof toolInput === "string" && /^\s*[^\s{[]/.test(toolInput) ? toolInput : plain(invocationMessage);
