import { type Message, ROOT_URI } from "@ahp/abstractions";
import { DEFAULT_MODEL, type Served } from "../agents/registry.js";
import type { ChatSurroundings } from "../rules/admission.js";
import type { Open } from "../sessions/catalogue.js";
import type { LiveSession } from "../sessions/live-session.js";
import { notification } from "../state/sequencer.js";
import { overLimit } from "../support/problems.js";
import type { CommandServices } from "./commands/command.js";
import type { Peer } from "./peer.js";

/* What every way of sending a message needs: a dispatch, and `createChat` with a first message. */

const MAX_ATTACHED_CHATS = 16;

/** Loads the chats that a message attaches. One that the peer may not read looks like one that doesn't exist. */
export async function openAttached(
  peer: Peer,
  open: Open,
  message: Message | undefined,
): Promise<ChatSurroundings["turnsOf"]> {
  const uris = (message?.attachments ?? []).flatMap((one) => (one.type === "chat" ? [one.resource] : []));
  if (uris.length > MAX_ATTACHED_CHATS) throw overLimit(`A message may attach ${MAX_ATTACHED_CHATS} chats.`);
  const sessions = new Map<string, LiveSession>();
  for (const uri of uris) {
    const session = await open(uri);
    if (session && peer.mayRead(session.ref)) sessions.set(uri, session);
  }
  return (uri) => sessions.get(uri)?.chats.get(uri)?.chat.state.turns;
}

export const modelsOf = (served: Served | undefined): string[] => [
  DEFAULT_MODEL,
  ...(served?.info.models.map(({ id }) => id) ?? []),
];

/** Tells a peer which tokens its message will lack. The turn itself fails, and can be resumed once they are given. */
export function askForTokens({ agents }: CommandServices, peer: Peer, served: Served | undefined): void {
  for (const resource of served ? agents.missingTokens(served, peer.sender) : []) {
    const reason = peer.tokens.has(resource.resource) ? "expired" : "required";
    peer.send(notification("auth/required", { channel: ROOT_URI, resource, reason }));
  }
}
