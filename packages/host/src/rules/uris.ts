import { ROOT_URI } from "@ahp/abstractions";

const DEFAULT_CHAT_PREFIX = "ahp-chat://default/";
const CONTENT_PREFIX = "ahp-content:/";
const MAX_NAME_LENGTH = 1024;

/** Whether text is fit to be a key in a store: short, with no control character and no half of a surrogate pair. */
export const isName = (text: string): boolean =>
  text.length > 0 && text.length <= MAX_NAME_LENGTH && !/[\p{Cc}\p{Cs}]/u.test(text);

const toBase64Url = (text: string): string =>
  btoa(String.fromCharCode(...new TextEncoder().encode(text)))
    .replaceAll("+", "-")
    .replaceAll("/", "_")
    .replaceAll("=", "");

/** VS Code works this URI out for itself, and shows an empty pane if the host's differs. */
export const defaultChatOf = (session: string): string => DEFAULT_CHAT_PREFIX + toBase64Url(session);

export const isDefaultChat = (uri: string): boolean => uri.startsWith(DEFAULT_CHAT_PREFIX);

/** A session keeps the URI that its creator chose, in any scheme that the protocol doesn't use for something else. */
export function kindOfUri(uri: string): "root" | "session" | "chat" | undefined {
  if (uri === ROOT_URI) return "root";
  if (uri.startsWith("ahp-chat:"))
    return uri.length <= 6 * MAX_NAME_LENGTH && !/[\p{Cc}\p{Cs}]/u.test(uri) ? "chat" : undefined;
  const isOtherKind =
    /^ahp-(root|content|terminal|changeset|annotations|automations?|resource-watch|otlp|canvas|tcp):/.test(uri);
  return isName(uri) && /^[a-z][a-z\d+.-]*:./i.test(uri) && !isOtherKind ? "session" : undefined;
}

/** Names a text that a session holds, such as one side of an edit. */
export const contentUri = (id: string): string => CONTENT_PREFIX + id;

export const isContentUri = (uri: string): boolean => uri.startsWith(CONTENT_PREFIX) && isName(uri);
