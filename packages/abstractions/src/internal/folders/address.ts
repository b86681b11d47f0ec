import { denied, invalid } from "./errors.js";

/** A URI in the form in which two are compared, since peers re-encode those that they are given. */
export interface Address {
  readonly origin: string;
  readonly names: readonly string[];
}

const URI_PARTS = /^([a-z][a-z\d+.-]*):(?:\/\/([^/?#]*))?([^?#]*)$/i;
/** Separators, streams, devices, and endings that Windows drops. */
const SPECIAL_ON_WINDOWS = /[\\:]|[. ]$|^(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[\d¹²³]) *(\.|$)/i;

/** Throws on what is no URI, or could lead out of a folder. `URL` is no use here: it folds `..` away unnoticed. */
export function parseAddress(uri: unknown): Address {
  const [, scheme, authority = "", path = ""] = (typeof uri === "string" && URI_PARTS.exec(uri)) || [];
  if (!scheme) throw invalid(`Expected a URI with no query or fragment, but got ${JSON.stringify(uri)}`);
  const decode = (part: string): string => {
    try {
      return decodeURIComponent(part);
    } catch {
      throw invalid(`Bad percent-encoding in ${uri}`);
    }
  };
  const names = path
    .split("/")
    .map(decode)
    .filter((name) => name !== "" && name !== ".");
  if (names.some((name) => name === ".." || name.includes("/") || name.includes("\0"))) {
    throw denied(`A path may not hold "..", an encoded slash or NUL: ${uri}`);
  }
  const origin = `${scheme}://${decode(authority)}`.toLowerCase().replace(/^file:\/\/localhost$/, "file://");
  // VS Code writes drive letters in lower case.
  if (origin === "file://" && /^[A-Z]:$/.test(names[0] ?? "")) names[0] = names[0]?.toLowerCase() ?? "";
  return { origin, names };
}

/** The names that lead from `base` down to `address`, if it is in there. */
export function namesBelow(base: Address, address: Address): readonly string[] | undefined {
  if (base.origin !== address.origin || base.names.some((name, index) => name !== address.names[index]))
    return undefined;
  const names = address.names.slice(base.names.length);
  return process.platform === "win32" && names.some((name) => SPECIAL_ON_WINDOWS.test(name)) ? undefined : names;
}
