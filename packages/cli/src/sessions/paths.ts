import { posix } from "node:path";
import { unescape as decodeLeniently } from "node:querystring";

/** A URI's parts in one spelling: hosts differ in what they escape, and in the case of a Windows drive. */
function partsOf(uri: string): { origin: string; path: string } | undefined {
  if (!URL.canParse(uri)) return undefined;
  const { protocol, host, pathname } = new URL(uri);
  const path = posix.normalize(decodeLeniently(pathname)).replace(/^\/[A-Z]:/, (drive) => drive.toLowerCase());
  return { origin: `${protocol}//${host}`, path: path.replace(/\/$/, "") };
}

/** The path from a folder down to a URI: empty for the folder itself, and nothing for what lies outside it. */
export function pathWithin(folder: string, uri: string): string | undefined {
  const [outer, inner] = [partsOf(folder), partsOf(uri)];
  if (!outer || outer.origin !== inner?.origin || !`${inner.path}/`.startsWith(`${outer.path}/`)) return undefined;
  return inner.path.slice(outer.path.length + 1);
}

/** A local file's path, with any `..` resolved so that it shows where it leads. Any other URI is left as it is. */
export function displayPath(uri: string): string {
  const parts = partsOf(uri);
  return parts?.origin === "file://" && !/[?#]/.test(uri) ? parts.path : uri;
}
