import type { StringOrMarkdown, ToolCallResult, ToolCallRunningState } from "@ahp/client";
import { displayPath } from "../sessions/paths.js";

const FILE_LINK = /\[[^[\]]*\]\((file:[^()\s]*)\)/g;

/** A link to a file becomes the file's path. */
export const plain = (text?: StringOrMarkdown): string =>
  typeof text === "string" ? text : `${text?.markdown ?? ""}`.replace(FILE_LINK, (_, uri) => displayPath(uri));

/** The pieces of text that a tool returned. */
export const textsOf = ({ content = [] }: Pick<ToolCallResult, "content">): string[] =>
  content.flatMap((item) => (item.type === "text" ? [item.text] : []));

/** A shell call is shown by its command, which says more than its message does. */
export const summaryOf = ({
  toolInput,
  invocationMessage,
}: Pick<ToolCallRunningState, "toolInput" | "invocationMessage">): string =>
  typeof toolInput === "string" && /^\s*[^\s{[]/.test(toolInput) ? toolInput : plain(invocationMessage);

/** Some agents begin a call's message with its name, which would then show twice. */
export const withoutName = (name: string, text: string): string =>
  text.startsWith(`${name}: `) ? text.slice(name.length + 2) : text;
