import { createReadStream } from "node:fs";
import { basename, resolve } from "node:path";
import { attachBytes, attachText, type MessageAttachment } from "@ahp/client";
import type { Context } from "../context.js";
import { readBytes, textIn } from "../input.js";

const MAX_ATTACHMENT_MIB = 32;
/** Longer text would crowd a model's context, so it goes as a file that the agent can search. */
const MAX_INLINE_BYTES = 131_072;

/** Reads streams, where `attachFile` takes only regular files, so that `-` and a shell's `<(…)` work too. */
export async function attachmentsFrom(context: Context, files: readonly string[]): Promise<MessageAttachment[]> {
  const { io, print } = context;
  const attachments: MessageAttachment[] = [];
  for (const file of files) {
    const name = file === "-" ? "standard input" : file;
    const source = file === "-" ? io.stdin : createReadStream(resolve(io.cwd, file));
    const bytes = await readBytes(context, name, source, MAX_ATTACHMENT_MIB);
    if (!bytes.length) print.warning(`There is nothing in ${name}.`);
    attachments.push(attachmentOf(bytes, file === "-" ? "stdin" : basename(file)));
  }
  return attachments;
}

function attachmentOf(bytes: Buffer, label: string): MessageAttachment {
  const asBytes = attachBytes(bytes, { label });
  // A PDF can be all ASCII, so a known kind comes before text.
  const isKnown = "contentType" in asBytes && asBytes.contentType !== "application/octet-stream";
  const text = isKnown ? undefined : textIn(bytes);
  if (text === undefined || text.includes("\0")) return asBytes;
  if (Buffer.byteLength(text) <= MAX_INLINE_BYTES) return attachText(text, { label });
  return attachBytes(Buffer.from(text), { label, contentType: "text/plain" });
}
