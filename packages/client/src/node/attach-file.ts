import { readFile, stat } from "node:fs/promises";
import { basename } from "node:path";
import { fileURLToPath } from "node:url";
import { fail, type MessageAttachment, ok, problem, type Result } from "@ahp/abstractions";
import { type AttachBytesOptions, attachBytes, attachText, contentTypeOf } from "../attachments/attachments.js";
import { textOf } from "../changes/file-changes.js";
import { cancelled, invalidAmount, invalidOption } from "../support/problems.js";
import { unreadable } from "./unreadable.js";

export interface AttachFileOptions extends AttachBytesOptions {
  /** Default 32 MiB. A larger file gives `LimitExceeded`, and is not read. */
  maxBytes?: number;
  signal?: AbortSignal;
}

/** Longer text would crowd a model's context, so it goes as a file that the agent can search. */
const MAX_INLINE_BYTES = 131_072;

/**
 * Reads a file on this machine into an attachment, so the host need not be able to see it. UTF-8 text of up to 128 KiB
 * goes as `attachText` does, unless a `contentType` is given, and all else as `attachBytes` does. The label defaults to
 * the file's name. A missing file gives `NotFound`.
 *
 * @example
 * chat.send("What is wrong here?", { attachments: [unwrap(await attachFile("screenshot.png"))] });
 */
export async function attachFile(
  file: string | URL,
  { maxBytes = 33_554_432, signal, ...options }: AttachFileOptions = {},
): Promise<Result<MessageAttachment>> {
  const invalid = file ? invalidAmount("maxBytes", maxBytes) : invalidOption("file", "a path");
  if (invalid) return fail(invalid);
  try {
    const path = typeof file === "string" ? file : fileURLToPath(file);
    const stats = await stat(path);
    // Reading a pipe or a device could go on for ever.
    if (!stats.isFile()) return fail(invalidOption("file", `a regular file, which ${path} is not`));
    if (stats.size > maxBytes) {
      const remedy = "Raise maxBytes, or attach less.";
      return fail(problem("LimitExceeded", `${path} is over ${maxBytes} bytes.`, { remedy }));
    }
    const bytes = await readFile(path, { signal });
    const label = options.label || basename(path);
    const contentType = options.contentType || contentTypeOf(bytes);
    const text = contentType ? undefined : textOf(bytes)?.replace(/^\ufeff/, "");
    if (text === undefined) return ok(attachBytes(bytes, { label, contentType }));
    if (bytes.length > MAX_INLINE_BYTES) return ok(attachBytes(bytes, { label, contentType: "text/plain" }));
    return ok(attachText(text, { label }));
  } catch (cause) {
    return fail(signal?.aborted ? cancelled() : unreadable(file, cause));
  }
}
