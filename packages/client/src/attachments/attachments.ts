import type { MessageAttachment } from "@ahp/abstractions";
import { toBase64 } from "../support/base64.js";

export interface AttachOptions {
  /** The name that people and the model see. */
  label?: string;
}

export interface AttachBytesOptions extends AttachOptions {
  /** Default: PNG, JPEG, GIF, WebP or PDF by how the bytes begin, and otherwise `application/octet-stream`. */
  contentType?: string;
}

/** How each kind of content that models take begins, as Latin-1 text. Files are too often misnamed to go by their names. */
const SIGNATURES = [
  [/^\x89PNG\r\n/, "image/png"],
  [/^\xff\xd8\xff/, "image/jpeg"],
  [/^GIF8[79]a/, "image/gif"],
  [/^RIFF.{4}WEBP/s, "image/webp"],
  [/^%PDF-/, "application/pdf"],
] as const;

export function contentTypeOf(bytes: Uint8Array): string | undefined {
  const start = String.fromCharCode(...bytes.subarray(0, 12));
  return SIGNATURES.find(([signature]) => signature.test(start))?.[1];
}

/**
 * Text for the model to read along with the prompt.
 *
 * @example
 * chat.send("Why did this fail?", { attachments: [attachText("Out of memory", { label: "build.log" })] });
 */
export function attachText(text: string, { label }: AttachOptions = {}): MessageAttachment {
  return { type: "simple", label: label || "Text", modelRepresentation: text };
}

/** An image, a document or any other content, which travels inside the message. */
export function attachBytes(
  content: Uint8Array | ArrayBuffer,
  { label, contentType }: AttachBytesOptions = {},
): MessageAttachment {
  const bytes = ArrayBuffer.isView(content) ? content : new Uint8Array(content);
  const type = contentType || contentTypeOf(bytes) || "application/octet-stream";
  const isImage = type.startsWith("image/");
  return {
    type: "embeddedResource",
    label: label || (isImage ? "Image" : "File"),
    displayKind: isImage ? "image" : "document",
    contentType: type,
    data: toBase64(bytes),
  };
}
