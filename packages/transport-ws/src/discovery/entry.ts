import { createHash } from "node:crypto";
import { isIPv6 } from "node:net";
import { posix } from "node:path";
import type { Registry } from "./registries.js";

export const SCHEMA_VERSION = 2;
const HIGHEST_PID = 2 ** 31 - 1;
const HIGHEST_PORT = 65_535;

/** A host that listens on every address names none that can be dialled. */
const LOOPBACK_FOR = new Map([
  ["0.0.0.0", "127.0.0.1"],
  ["::", "::1"],
]);

/** A host's entry in a registry, checked. */
export interface Entry {
  /** The name of its file, without `.json`. */
  readonly identity: string;
  /** What stays the same when this host restarts: its registry and, in our own, its label. */
  readonly origin: string;
  readonly label: string;
  readonly isEditor: boolean;
  readonly pid: number;
  readonly url: string;
  readonly token: string;
  /** The path in `url`, if it is that of a Unix socket or a named pipe. */
  readonly socketPath?: string;
}

export const identityOf = (type: string, pid: number, instanceId: string): string =>
  createHash("sha256").update(`${type}\0${pid}\0${instanceId}`).digest("hex");

const isWhole = (value: unknown, highest: number): value is number =>
  Number.isInteger(value) && (value as number) >= 1 && (value as number) <= highest;

const isText = (value: unknown): value is string => typeof value === "string" && value !== "";

/** Returns the entry, or why it is none. The reason quotes nothing from it, since any field might hold the token. */
export function parseEntry(json: unknown, { folder, product }: Registry): Entry | string {
  const { schemaVersion, type, pid, instanceId, connectionToken, endpoint, label }: Record<string, unknown> =
    Object(json);
  if (schemaVersion !== SCHEMA_VERSION) return `its schemaVersion is not ${SCHEMA_VERSION}`;
  if (type !== "editor" && type !== "standalone") return "its type is neither editor nor standalone";
  if (!isWhole(pid, HIGHEST_PID)) return "its pid is not a process id";
  if (!isText(instanceId)) return "it has no instanceId";
  if (typeof connectionToken !== "string") return "it has no connectionToken";
  const address = addressOf(Object(endpoint), !product);
  // A URL that can't be parsed would be taken for the caller's mistake, which ends the retries.
  if (!address || !URL.canParse(address.url)) return "its endpoint is not a socket's path, or a host and a port";

  const isEditor = type === "editor";
  const common = { identity: identityOf(type, pid, instanceId), isEditor, pid, token: connectionToken, ...address };
  if (product) return { ...common, origin: folder, label: isEditor ? product : `${product} (standalone host)` };
  if (!isText(label)) return "it has no label";
  // A label is shown in terminals, where control characters would be obeyed.
  return { ...common, origin: `${folder}\0${label}`, label: label.replace(/[\p{Cc}\p{Bidi_Control}]/gu, " ") };
}

function addressOf(
  { type, path, host, port, url }: Record<string, unknown>,
  isOwnRegistry: boolean,
): Pick<Entry, "url" | "socketPath"> | undefined {
  if (type === "url" && isOwnRegistry && isText(url)) return { url };
  // A NUL would cut the path short, and half a surrogate pair has no form in a URL.
  if (type === "socket" && isText(path) && !/[\0\p{Cs}]/u.test(path)) return { url: socketUrl(path), socketPath: path };
  if (type !== "tcp" || !isText(host) || !isWhole(port, HIGHEST_PORT)) return undefined;
  const bare = host.replace(/^\[(.*)\]$/, "$1");
  const name = LOOPBACK_FOR.get(bare) ?? bare;
  if (isIPv6(name)) return { url: `ws://[${name}]:${port}` };
  return /^[\w.-]+$/.test(name) ? { url: `ws://${name}:${port}` } : undefined;
}

/** A URL would read `:`, `?`, `#`, `%` and `..` as its own syntax, so any but a plain path is escaped whole. */
function socketUrl(path: string): string {
  const isPlain = /^(\/|\\\\)[\w/\\.-]*$/.test(path) && posix.normalize(path) === path;
  if (!isPlain) return `ws+unix:${encodeURIComponent(path)}`;
  return path.startsWith("/") ? `ws+unix://${path}` : `ws+unix:${path}`;
}
