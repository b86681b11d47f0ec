import { createHash } from "node:crypto";
import { AhpError, problem } from "@ahp/abstractions";
import { corruptClientId } from "../problems.js";

const FORMAT_VERSION = 1;

/**
 * The hash tells ids apart where a file system ignores case or normalises Unicode, and keeps the name from being one
 * that Windows reserves. The start is only for people to read.
 */
export function fileNameFor(hostId: string): string {
  const readable = hostId.replace(/[^A-Za-z0-9]/gu, "_").slice(0, 32);
  return `${readable.toLowerCase()}-${createHash("sha256").update(hostId).digest("hex").slice(0, 32)}.clientid`;
}

export const formatFile = (hostId: string, clientId: string): string =>
  `${JSON.stringify({ version: FORMAT_VERSION, hostId, clientId }, null, 2)}\n`;

/** Windows tools save UTF-16, or UTF-8 with a byte order mark. The decoder drops the mark. */
function decode(bytes: Buffer): string {
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return decode(Buffer.from(bytes).swap16());
  const encoding = bytes[0] === 0xff && bytes[1] === 0xfe ? "utf-16le" : "utf-8";
  return new TextDecoder(encoding, { fatal: true }).decode(bytes);
}

/** Returns the client id, or throws what is wrong with the file. */
export function parseFile(bytes: Buffer, path: string, hostId: string): string {
  const corrupt = (fault: string, cause?: unknown) => new AhpError(corruptClientId(path, fault), { cause });
  let text: string;
  try {
    text = decode(bytes);
  } catch (cause) {
    throw corrupt("the file is neither UTF-8 nor UTF-16 with a byte order mark", cause);
  }
  if (!text.trim()) throw corrupt("the file is empty");
  let file: { version?: unknown; hostId?: unknown; clientId?: unknown } | null;
  try {
    file = JSON.parse(text);
  } catch (cause) {
    throw corrupt("the file is not JSON", cause);
  }
  if (typeof file?.version === "number" && file.version > FORMAT_VERSION) {
    const detail = `${path} has format version ${file.version}, which this release cannot read.`;
    throw new AhpError(problem("ValidationFailed", detail, { remedy: "Update @ahp/multihost." }));
  }
  if (file?.version !== FORMAT_VERSION) throw corrupt(`"version" must be the number ${FORMAT_VERSION}`);
  if (typeof file.hostId !== "string" || file.hostId.normalize() !== hostId.normalize()) {
    throw corrupt(`"hostId" must be ${JSON.stringify(hostId)}`);
  }
  if (typeof file.clientId !== "string" || !file.clientId)
    throw corrupt('"clientId" must be a string that is not empty');
  return file.clientId;
}
