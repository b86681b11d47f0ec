import { connect, openSession, unwrap } from "@ahp/client";
import { onTestFinished } from "vitest";

export function anotherClient(host) {
  const client = connect({ transport: host.transport });
  onTestFinished(() => client.close());
  return client;
}

/** Has another client add a chat to a session, and gives its URI. */
export async function addChat(host, session, title) {
  return unwrap(await unwrap(await openSession(anotherClient(host), session)).createChat({ title })).uri;
}

/** Adds a part to the chat's running turn. */
export const addPart = (host, chat, part) =>
  host.emit(chat, { type: "chat/responsePart", turnId: host.stateOf(chat).activeTurn.id, part });
