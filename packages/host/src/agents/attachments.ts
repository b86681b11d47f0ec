import type { Message, MessageAttachment, MessageChatAttachment } from "@ahp/abstractions";
import type { AgentAttachment } from "../agent.js";
import { replyOf } from "../rules/turn-parts.js";
import type { Catalogue } from "../sessions/catalogue.js";
import type { SessionRef } from "../state/subscriber.js";

type MayRead = (session: SessionRef) => boolean;

/** An attachment has an `endTurn` unless its chat had no finished turn when the message was sent. */
function transcriptOf(catalogue: Catalogue, { resource, endTurn }: MessageChatAttachment, mayRead: MayRead) {
  return catalogue.use(async (open) => {
    const session = await open(resource);
    const turns = session && mayRead(session.ref) ? session.chats.get(resource)?.chat.state.turns : undefined;
    return turns
      ?.slice(0, turns.findIndex(({ id }) => id === endTurn) + 1)
      .map((turn) => `User: ${turn.message.text}\n\nAgent: ${replyOf(turn)}`)
      .join("\n\n");
  });
}

async function resolve(
  catalogue: Catalogue,
  attachment: MessageAttachment,
  mayRead: MayRead,
): Promise<AgentAttachment> {
  const { label } = attachment;
  switch (attachment.type) {
    case "simple":
      return { label, text: attachment.modelRepresentation ?? label };
    case "embeddedResource":
      return { label, contentType: attachment.contentType, data: attachment.data };
    case "resource":
      return { label, uri: attachment.uri, contentType: attachment.contentType };
    case "chat": {
      const text = await transcriptOf(catalogue, attachment, mayRead).catch(() => undefined);
      return { label, uri: attachment.resource, text };
    }
    default:
      return { label, uri: attachment.resource };
  }
}

export const attachmentsOf = (catalogue: Catalogue, message: Message, mayRead: MayRead): Promise<AgentAttachment[]> =>
  Promise.all((message.attachments ?? []).map((attachment) => resolve(catalogue, attachment, mayRead)));
