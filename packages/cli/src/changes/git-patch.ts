import { createHash } from "node:crypto";
import { deflateSync } from "node:zlib";
import { hunksOf } from "./hunks.js";

/** One side of a change: text, or the bytes of a binary file. */
export interface Side {
  /** From the repository's root, with forward slashes. */
  readonly path: string;
  readonly content: string | Uint8Array;
}

/** Hosts don't tell a file's mode. */
const MODE = "100644";
const BASE_85 = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz!#$%&()*+-;<=>?@^_`{|}~";
const BYTES_PER_LINE = 52;

/** One file's part of a patch in Git's format. Empty if nothing has changed. */
export function gitPatch(before: Side | undefined, after: Side | undefined): string {
  const from = (before ?? after)?.path ?? "";
  const to = after?.path ?? from;
  const [old, now] = [before?.content ?? "", after?.content ?? ""];
  const headers = [
    ...(before ? [] : [`new file mode ${MODE}`]),
    ...(after ? [] : [`deleted file mode ${MODE}`]),
    ...(from === to ? [] : [`rename from ${quoted(from)}`, `rename to ${quoted(to)}`]),
  ];
  let body = "";
  if (typeof old === "string" && typeof now === "string") {
    const hunks = hunksOf(old, now);
    const [a, b] = [before ? quoted(`a/${from}`) : "/dev/null", after ? quoted(`b/${to}`) : "/dev/null"];
    if (hunks) body = `--- ${a}\n+++ ${b}\n${hunks}`;
  } else if (blobId(before) !== blobId(after)) {
    body = `index ${blobId(before)}..${blobId(after)}\nGIT binary patch\n${literal(now)}\n${literal(old)}\n`;
  }
  if (!headers.length && !body) return "";
  return [`diff --git ${quoted(`a/${from}`)} ${quoted(`b/${to}`)}`, ...headers, body].join("\n");
}

/** Git reads a name in C's quotes, with octal escapes for its bytes. */
function quoted(path: string): string {
  if (/^[!#-[\]-~]*$/.test(path)) return path;
  const bytes = Buffer.from(path).toString("latin1");
  return `"${bytes.replace(/[^ !#-[\]-~]/g, (byte) => `\\${byte.charCodeAt(0).toString(8).padStart(3, "0")}`)}"`;
}

/** Git applies a binary patch only to the very content that it names. */
function blobId(side: Side | undefined): string {
  if (!side) return "0".repeat(40);
  return createHash("sha1")
    .update(`blob ${Buffer.byteLength(side.content)}\0`)
    .update(side.content)
    .digest("hex");
}

/** Whole content, deflated. Each line is a letter for its length, and then five characters for every four bytes. */
function literal(content: string | Uint8Array): string {
  const deflated = deflateSync(content);
  let text = `literal ${Buffer.byteLength(content)}\n`;
  for (let start = 0; start < deflated.length; start += BYTES_PER_LINE) {
    const bytes = deflated.subarray(start, start + BYTES_PER_LINE);
    const padded = Buffer.concat([bytes], Math.ceil(bytes.length / 4) * 4);
    text += BASE_85.charAt(BASE_85.indexOf("A") + bytes.length - 1);
    for (let at = 0; at < padded.length; at += 4) {
      const word = padded.readUInt32BE(at);
      for (let place = 4; place >= 0; place--) text += BASE_85.charAt(Math.floor(word / 85 ** place) % 85);
    }
    text += "\n";
  }
  return text;
}
