import { buffer } from "node:stream/consumers";
import { type Context, untilAborted } from "./context.js";
import { usage } from "./failure.js";

/** Tells UTF-16 by its byte order mark, or else by the zero half of an opening ASCII character. */
export function encodingOf([first, second]: Uint8Array): "utf-8" | "utf-16le" | "utf-16be" {
  if ((first === 0xff && second === 0xfe) || (first && second === 0)) return "utf-16le";
  return (first === 0xfe && second === 0xff) || (first === 0 && second) ? "utf-16be" : "utf-8";
}

export async function readStandardInput({ io, signal }: Context): Promise<string> {
  const bytes = await untilAborted(buffer(io.stdin), signal);
  if (!bytes) throw signal.reason;
  try {
    return new TextDecoder(encodingOf(bytes), { fatal: true }).decode(bytes);
  } catch {
    throw usage("Standard input is not text in UTF-8 or UTF-16. Convert it to UTF-8.");
  }
}
