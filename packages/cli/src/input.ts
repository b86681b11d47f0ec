import { fstatSync } from "node:fs";
import { type Context, untilAborted } from "./context.js";
import { reasonOf, usage } from "./failure.js";
import type { Input } from "./io.js";

/** Tells UTF-16 by its byte order mark, or else by the zero half of an opening ASCII character. */
export function encodingOf([first, second]: Uint8Array): "utf-8" | "utf-16le" | "utf-16be" {
  if ((first === 0xff && second === 0xfe) || (first && second === 0)) return "utf-16le";
  return (first === 0xfe && second === 0xff) || (first === 0 && second) ? "utf-16be" : "utf-8";
}

/** No frame can carry a longer prompt, or longer params. */
const MAX_TEXT_MIB = 100;

/** All that a stream gives. `name` is for messages. */
export async function readBytes(
  { signal }: Context,
  name: string,
  source: AsyncIterable<Buffer>,
  maxMiB: number,
): Promise<Buffer> {
  const gather = async (): Promise<Buffer | "too much"> => {
    const chunks: Buffer[] = [];
    let length = 0;
    for await (const chunk of source) {
      length += chunk.length;
      if (length > maxMiB * 2 ** 20) return "too much";
      chunks.push(chunk);
    }
    return Buffer.concat(chunks);
  };
  const bytes = await untilAborted(gather(), signal).catch((error: unknown) => {
    throw usage(`Can't read ${name}: ${reasonOf(error)}. Check the path.`);
  });
  if (!bytes) throw signal.reason;
  if (bytes === "too much") throw usage(`There is over ${maxMiB} MiB in ${name}. Give less.`);
  return bytes;
}

/** Nothing, unless the bytes are UTF-8 or UTF-16. */
export function textIn(bytes: Uint8Array): string | undefined {
  try {
    return new TextDecoder(encodingOf(bytes), { fatal: true }).decode(bytes);
  } catch {
    return undefined;
  }
}

export async function readStandardInput(context: Context): Promise<string> {
  const text = textIn(await readBytes(context, "standard input", context.io.stdin, MAX_TEXT_MIB));
  if (text === undefined) throw usage("Standard input is not text in UTF-8 or UTF-16. Convert it to UTF-8.");
  return text;
}

/** Whether a shell's pipe or file is there. It isn't read to find out, since in a `while read` loop the rest is the loop's. */
export function hasWaitingInput({ fd }: Input): boolean {
  const stats = fd === undefined ? undefined : fstatSync(fd);
  return !!stats && (stats.isFIFO() || (stats.isFile() && stats.size > 0));
}

/** Programs give a child a socket whether or not they write to it, so that counts only once something arrives. */
export function warnOfUnreadInput({ io: { stdin }, print }: Context): void {
  if (stdin.isTTY) return;
  const warn = (): void => print.warning("Standard input was not read. Pass `--attach -` to send it with the prompt.");
  if (hasWaitingInput(stdin)) warn();
  else if (stdin.fd === undefined || fstatSync(stdin.fd).isSocket()) {
    stdin
      .on("error", () => {})
      .once("data", () => {
        stdin.pause();
        warn();
      });
  }
}
