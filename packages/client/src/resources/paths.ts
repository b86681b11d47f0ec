import { fail, type InitializeResult, ok, type Result } from "@ahp/abstractions";
import { invalidOption } from "../support/problems.js";

/** The part of the host's handshake, which `host.ready()` gives, that tells how it writes paths. */
export type PathHints = Pick<InitializeResult, "environment" | "defaultDirectory">;

const FILE_URI = /^file:(?:\/\/([^/?#]*))?(\/[^?#]*)?$/i;
const URI_WITH_DRIVE = /^file:\/+[a-z](:|%3A)/i;

/** Hosts before protocol 1.1.0 don't say. There, a drive letter in the default folder shows it, or else `guess` does. */
function isWindows({ environment, defaultDirectory }: PathHints, guess: boolean): boolean {
  const style = environment?.pathStyle;
  if (style === "windows" || style === "posix") return style === "windows";
  return typeof defaultDirectory === "string" ? URI_WITH_DRIVE.test(defaultDirectory) : guess;
}

/**
 * The `file:` URI of an absolute path on the host, whose system may differ from this one. Any other path gives
 * `ValidationFailed`.
 *
 * @example
 * uriOfPath("C:\\My files", unwrap(await host.ready())); // ok("file:///C:/My%20files") for a Windows host
 */
export function uriOfPath(path: string, handshake: PathHints): Result<string> {
  const onWindows = isWindows(handshake, !path.startsWith("/"));
  // The prefixes that lift Windows's limit on length are no part of the name.
  const slashed = onWindows
    ? path.replace(/\\/g, "/").replace(/^\/\/\?\/(UNC\/)?/i, (_, unc) => (unc ? "//" : ""))
    : path;
  const [, drive, server, rest] =
    (onWindows ? /^(?:([a-z]:)|\/\/([^/]+))(\/.*)$/is : /^()()(\/.*)$/s).exec(slashed) ?? [];
  try {
    const encoded = rest?.split("/").map(encodeURIComponent).join("/");
    if (encoded) return ok(`file://${drive ? `/${drive}` : encodeURIComponent(server ?? "")}${encoded}`);
  } catch {
    // Half a surrogate pair has no form in a URI.
  }
  return fail(invalidOption("path", `an absolute ${onWindows ? "Windows" : "POSIX"} path`));
}

/** The host's own path for a `file:` URI, as its shell takes it. A URI that names no path there gives `ValidationFailed`. */
export function pathOfUri(uri: string, handshake: PathHints): Result<string> {
  const [isFileUri, authority = "", encoded = "/"] = FILE_URI.exec(uri) ?? [];
  const server = authority.toLowerCase() === "localhost" ? "" : authority;
  const onWindows = isWindows(handshake, server !== "" || URI_WITH_DRIVE.test(uri));
  try {
    // An encoded separator would become a real one.
    if (isFileUri && !(onWindows ? /%(2f|5c|00)/i : /%(2f|00)/i).test(uri)) {
      const path = decodeURIComponent(server ? `//${server}${encoded}` : encoded);
      if (!onWindows && !server) return ok(path);
      const windowsPath = server ? path : path.replace(/^\/([a-z]:)(\/|$)/i, "$1/");
      if (onWindows && (server || windowsPath !== path)) return ok(windowsPath.replace(/\//g, "\\"));
    }
  } catch {
    // The escapes are not UTF-8.
  }
  return fail(invalidOption("uri", `the file: URI of a ${onWindows ? "Windows" : "POSIX"} path`));
}
