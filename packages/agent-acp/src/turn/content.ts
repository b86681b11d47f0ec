import type { ContentBlock } from "@agentclientprotocol/sdk";
import type { ToolResultContent } from "@ahp/abstractions";

/** Gives `undefined` for content that is bytes. */
export function textOf(block: ContentBlock): string | undefined {
  if (block.type === "text") return block.text;
  if (block.type === "resource_link") return block.uri;
  return block.type === "resource" && "text" in block.resource ? block.resource.text : undefined;
}

/** Gives `undefined` for content that is text. */
export function bytesOf(block: ContentBlock): ToolResultContent | undefined {
  const type = "embeddedResource";
  if (block.type === "image" || block.type === "audio") return { type, data: block.data, contentType: block.mimeType };
  if (block.type !== "resource" || !("blob" in block.resource)) return undefined;
  return { type, data: block.resource.blob, contentType: block.resource.mimeType ?? "application/octet-stream" };
}
