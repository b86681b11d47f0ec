import { isUtf8 } from "node:buffer";
import type { ContentBlock } from "@agentclientprotocol/sdk";
import type { AgentAttachment, AgentTurn } from "@ahp/host";
import type { Capabilities } from "../answers.js";
import type { Connection } from "../connection.js";

type Accepted = NonNullable<Capabilities["promptCapabilities"]> & { readonly links: boolean };

/** The agent may not have stored the prompt before it was interrupted, so the prompt is repeated after this. */
const CONTINUE = "Your work on the request below was interrupted. Carry on from where it stopped.\n\n";

const isImage = ({ contentType, data }: AgentAttachment): boolean =>
  data !== undefined && contentType?.startsWith("image/") === true;

/** Gives `undefined` if the agent can't take the attachment in any form. */
function blockOf(attachment: AgentAttachment, accepts: Accepted): ContentBlock | undefined {
  const { label, contentType: mimeType, data, uri } = attachment;
  // Text is never sent as a resource, which some agents only save to a file that the model may not open.
  const asText = (text: string): ContentBlock => ({
    type: "text",
    text: `\n\nAttachment ${JSON.stringify(label)}:\n${text}`,
  });

  if (attachment.text !== undefined) return asText(attachment.text);
  if (data === undefined) {
    if (uri === undefined) return undefined;
    return accepts.links ? { type: "resource_link", uri, name: label, mimeType } : asText(uri);
  }
  if (mimeType?.startsWith("image/") && accepts.image) return { type: "image", data, mimeType };
  if (mimeType?.startsWith("audio/") && accepts.audio) return { type: "audio", data, mimeType };
  const bytes = Buffer.from(data, "base64");
  if (isUtf8(bytes)) return asText(bytes.toString());
  if (!accepts.embeddedContext) return undefined;
  return {
    type: "resource",
    resource: { uri: uri ?? `attachment:${encodeURIComponent(label)}`, mimeType, blob: data },
  };
}

/** The turn's message as ACP content. The user is told of any attachment that is left out. */
export async function promptOf(
  turn: AgentTurn,
  { capabilities, quirks }: Connection,
  { displayName, continues }: { readonly displayName: string; readonly continues: boolean },
): Promise<ContentBlock[]> {
  const attachments = await turn.attachments();
  const avoidsResources = quirks.resourcesDropImages && attachments.some(isImage);
  const accepts = { ...capabilities.promptCapabilities, links: !avoidsResources };
  if (avoidsResources) accepts.embeddedContext = false;

  const text = continues ? CONTINUE + turn.prompt : turn.prompt;
  const blocks: ContentBlock[] = text ? [{ type: "text", text }] : [];
  for (const attachment of attachments) {
    const block = blockOf(attachment, accepts);
    if (block) blocks.push(block);
    else turn.notice(`${displayName} can't take the attachment "${attachment.label}", so it was left out.`);
  }
  return blocks;
}
