import type { SessionState } from "@ahp/abstractions";
import { toBase64 } from "./files/encoding.js";

/** VS Code's form: the chat's id, then its session's URI in unpadded base64url. */
export function vscodeChatUri(chatId: string, session: string): string {
  const base64 = toBase64(new TextEncoder().encode(session));
  return `ahp-chat://${chatId}/${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

export function isVscodeChatUri(chat: string, session: string): boolean {
  const chatId = /^ahp-chat:\/\/([^/]+)\//.exec(chat)?.[1];
  return chatId !== undefined && chat === vscodeChatUri(chatId, session);
}

export const annotationsUri = (session: string, state: SessionState): string =>
  state.annotations?.resource ?? `${session}/annotations`;

/** Where 1.1.0 keeps a session's annotations. */
export const annotationsUriFor = (session: string): string => `ahp-annotations:/${session.replace(/^[^:]*:\/*/, "")}`;
