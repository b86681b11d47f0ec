export const S = "ahp-session:/s";
export const C = "ahp-chat:/c";
export const T = "ahp-terminal:/t";
export const NOON = "2026-01-01T12:00:00.000Z";

export const message = (text = "hi") => ({ text, origin: { kind: "user" } });

export const sessionState = (rest) => ({
  provider: "test",
  title: "old",
  status: 1,
  lifecycle: "ready",
  activeClients: [],
  chats: [],
  ...rest,
});

export const chatState = (rest) => ({ resource: C, title: "", status: 1, modifiedAt: NOON, turns: [], ...rest });

export const streamingChat = (content = "", id = "t1") =>
  chatState({
    status: 8,
    activeTurn: { id, startedAt: NOON, message: message(), responseParts: [{ kind: "markdown", id: "p", content }] },
  });

export const terminalState = (rest) => ({
  title: "sh",
  content: [],
  claim: { kind: "client", clientId: "me" },
  lifecycle: { status: "running" },
  ...rest,
});

export const delta = (content) => ({ type: "chat/delta", turnId: "t1", partId: "p", content });
export const retitle = (title) => ({ type: "session/titleChanged", title });
export const startTurn = (turnId = "t1") => ({ type: "chat/turnStarted", turnId, startedAt: NOON, message: message() });
export const mine = (clientSeq) => ({ origin: { clientId: "me", clientSeq } });

export const textOf = (channel) => channel.getSnapshot().state.activeTurn.responseParts[0].content;
export const titleOf = (channel) => channel.getSnapshot().state.title;
export const failure = (code, rest) => ({ ok: false, problem: { code, ...rest } });

export async function take(stream, count) {
  const items = [];
  while (items.length < count) items.push((await stream.next()).value);
  return items;
}
