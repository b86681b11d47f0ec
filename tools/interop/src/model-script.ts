/** What the mock model does in answer to one request. */
export type Reply =
  | { readonly kind: "text"; readonly text: string; readonly reasoning?: string }
  | { readonly kind: "count" }
  | { readonly kind: "tool"; readonly name: string; readonly input: string; readonly preamble?: string }
  | { readonly kind: "failure" };

export interface ModelMessage {
  readonly role: string;
  readonly content?: string | null | readonly { readonly text?: string }[];
}

export const GREETING = "Hello from a model that is only a script.";
export const COMMIT_MESSAGE = "Keep what the agent changed";
export const COUNTING = Array.from({ length: 40 }, (_, index) => index + 1).join(" ");

export const SCRIPT_HELP = `The prompt tells the mock model what to do:
  COUNT              count to 40, slowly enough to cancel or reconnect
  FAIL               answer with an HTTP error, which fails the turn
  CALL <tool> <json> call a tool, then repeat its result:
                       CALL bash {"command":"touch note.txt","description":"Create a note"}
                       CALL ask_user {"question":"Tea or coffee?","choices":["tea","coffee"]}
  SAY "<text>" CALL  say the text before calling the tool
  anything else      think, then say hello`;

/** The host wraps a prompt in context of its own, so keywords are looked for anywhere in the newest message. */
export function replyTo(messages: readonly ModelMessage[], { canFail }: { canFail: boolean }): Reply {
  const { role, content } = messages.at(-1) ?? {};
  const text = typeof content === "string" ? content : (content ?? []).map((part) => part.text ?? "").join("");
  if (role === "tool") return { kind: "text", text: `Result: ${text}` };
  const [, name, input] = /\bCALL (\S+) (\{.*\})/.exec(text) ?? [];
  if (name && input) return { kind: "tool", name, input, preamble: /\bSAY "([^"]*)"/.exec(text)?.[1] };
  if (/\bCOUNT\b/.test(text)) return { kind: "count" };
  if (canFail && /\bFAIL\b/.test(text)) return { kind: "failure" };
  return { kind: "text", text: GREETING, reasoning: "A greeting will do." };
}
