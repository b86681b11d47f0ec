import { isUtf8 } from "node:buffer";
import type { ContentBlock } from "@agentclientprotocol/sdk";
import type { AgentAttachment, AgentTurn } from "@ahp/host";
import type { Capabilities } from "../answers.js";

type Accepted = NonNullable<Capabilities["promptCapabilities"]>;

/** The agent may not have stored the prompt before it was interrupted, so the prompt is repeated after this. */
const CONTINUE = "Your work on the request below was interrupted. Carry on from where it stopped.\n\n";

/** Gives `undefined` if the agent can't take the attachment in any form. */
function blockOf(attachment: AgentAttachment, accepts: Accepted): ContentBlock | undefined {
  const { label, contentType: mimeType, data } = attachment;
  const uri = attachment.uri ?? `attachment:${encodeURIComponent(label)}`;
  const asText = (text: string): ContentBlock =>
    accepts.embeddedContext
      ? { type: "resource", resource: { uri, mimeType, text } }
      : { type: "text", text: `\n\nAttachment ${JSON.stringify(label)}:\n${text}` };

  if (attachment.text !== undefined) return asText(attachment.text);
  if (data === undefined) return attachment.uri ? { type: "resource_link", uri, name: label, mimeType } : undefined;
  if (mimeType?.startsWith("image/") && accepts.image) return { type: "image", data, mimeType };
  if (mimeType?.startsWith("audio/") && accepts.audio) return { type: "audio", data, mimeType };
  const bytes = Buffer.from(data, "base64");
  if (isUtf8(bytes)) return asText(bytes.toString());
  return accepts.embeddedContext ? { type: "resource", resource: { uri, mimeType, blob: data } } : undefined;
}

/** The turn's message as ACP content. The user is told of any attachment that is left out. */
export async function promptOf(
  turn: AgentTurn,
  agent: { readonly displayName: string; readonly capabilities: Capabilities; readonly continues: boolean },
): Promise<ContentBlock[]> {
  const text = agent.continues ? CONTINUE + turn.prompt : turn.prompt;
  const blocks: ContentBlock[] = text ? [{ type: "text", text }] : [];
  for (const attachment of await turn.attachments()) {
    const block = blockOf(attachment, agent.capabilities.promptCapabilities ?? {});
    if (block) blocks.push(block);
    else turn.notice(`${agent.displayName} can't take the attachment "${attachment.label}", so it was left out.`);
  }
  return blocks;
}
