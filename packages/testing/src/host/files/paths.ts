import { invalidParams } from "../wire/rpc-error.js";

/** One spelling for each URI: dots resolved, escapes made uniform, and no slash at the end but a root's. */
export function canonical(uri: string): string {
  try {
    const { protocol, host, pathname } = new URL(uri);
    const names = pathname.split("/").filter((name) => name !== "");
    return `${protocol}//${host}/${names.map((name) => encodeURIComponent(decodeURIComponent(name))).join("/")}`;
  } catch {
    throw invalidParams(`${uri} is not a URI.`);
  }
}

export const isRoot = (path: string): boolean => path.endsWith("/");

export const parentOf = (path: string): string => canonical(path.slice(0, path.lastIndexOf("/") + 1));

/** The path from `directory` down to `path`: empty for the directory itself, `undefined` for one outside it. */
export function relative(directory: string, path: string): string | undefined {
  if (path === directory) return "";
  const prefix = isRoot(directory) ? directory : `${directory}/`;
  return path.startsWith(prefix) ? path.slice(prefix.length) : undefined;
}

const GLOB_TOKENS: Readonly<Record<string, string>> = { "**/": "(?:.*/)?", "**": ".*", "*": "[^/]*", "?": "[^/]" };

/** Knows `*`, `**` and `?`. */
export function matchesGlob(glob: string, path: string): boolean {
  const source = glob.replace(/\*\*\/|\*\*|[^\w/]/g, (token) => GLOB_TOKENS[token] ?? `\\${token}`);
  return new RegExp(`^${source}$`).test(path);
}
