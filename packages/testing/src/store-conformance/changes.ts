import type { StoreChange } from "@ahp/host";

// Short ways to write each change. Every text differs from the others, so a store that mixes two up is caught.

export const json = (...parts: unknown[]): string => JSON.stringify(parts);

export const putSession = (uri: string, modifiedAt = 1, text = "first"): StoreChange => ({
  type: "putSession",
  uri,
  modifiedAt,
  summary: json("summary", uri, text),
  data: json("session", uri, text),
});

export const putChat = (uri: string, session: string, text = "first"): StoreChange => ({
  type: "putChat",
  uri,
  session,
  data: json("chat", uri, text),
});

export const setTurns = (chat: string, keep: number, ...texts: unknown[]): StoreChange => ({
  type: "setTurns",
  chat,
  keep,
  turns: texts.map((text) => json("turn", chat, text)),
});

export const appendJournal = (chat: string, ...texts: unknown[]): StoreChange => ({
  type: "appendJournal",
  chat,
  entries: texts.map((text) => json("entry", chat, text)),
});

export const putValue = (key: string, session?: string, text = "first"): StoreChange => ({
  type: "putValue",
  key,
  value: json("value", key, text),
  ...(session !== undefined && { session }),
});

export const deleteSession = (uri: string): StoreChange => ({ type: "deleteSession", uri });
export const deleteChat = (uri: string): StoreChange => ({ type: "deleteChat", uri });

/** A session with one of everything: the chat `<uri>/chat`, with turns and a journal, and the value `<uri>/key`. */
export const wholeSession = (uri: string): StoreChange[] => [
  putSession(uri),
  putChat(`${uri}/chat`, uri),
  setTurns(`${uri}/chat`, 0, "one", "two"),
  appendJournal(`${uri}/chat`, "running"),
  putValue(`${uri}/key`, uri),
];
