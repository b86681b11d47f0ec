import { constants } from "node:buffer";
import { connect, isIP } from "node:net";
import { checkServerIdentity } from "node:tls";
import NodeWebSocket, { type ClientOptions } from "ws";
import { invalid } from "../failure.js";
import type { WebSocketLike } from "../options.js";
import type { Settings } from "../settings.js";
import { standard } from "../standard.js";

const LONGEST_DELAY_MS = 0x7fffffff;
const USE_WHOLE_WS = "Use Node, Deno, or Bun 1.5 or later.";

/** By shape, since the caller's copy of `ws` may not be ours. */
export const isFromWs = (socket: object): socket is NodeWebSocket => "terminate" in socket && "on" in socket;

/**
 * Bun 1.3 answers an import of `ws` with a wrapper around its own WebSocket, which ignores most options and can't send
 * fragments. Unlike `ws`, it has no method to take over a stream.
 */
export const isWholeWs = (socket: object): boolean => "setSocket" in socket;

/** Starts to connect with `ws`, unless the caller brings a standard constructor. Throws on an option that would be ignored. */
export function createSocket(url: URL, settings: Settings): WebSocketLike {
  const { WebSocket = NodeWebSocket, protocols, headers, agent, tls } = settings;
  // The entries of a `Headers` or a `Map` would be left out of the request without a word.
  if (Symbol.iterator in Object(headers)) throw invalid("headers must be a plain object.", "Use Object.fromEntries.");
  if (!isFromWs(WebSocket.prototype)) return standard.create(url, settings);
  const isWhole = isWholeWs(WebSocket.prototype);
  if (!isWhole && (agent || Object.keys({ ...tls }).length)) {
    throw invalid("This runtime's ws ignores agent and tls.", USE_WHOLE_WS);
  }
  const isLocal = url.protocol === "ws+unix:";
  // The agent would take the request, token and all, wherever it likes.
  if (isLocal && agent) throw invalid("An agent can't reach a Unix socket or a named pipe.", "Leave agent out.");
  const [address, route] = isLocal ? overLocalSocket(url, isWhole) : [url];
  return new (WebSocket as typeof NodeWebSocket)(address, protocols, {
    ...(agent && identityCheck(url)),
    ...clientOptions(settings),
    ...route,
  });
}

const clientOptions = ({ tls, headers, agent, maxFrameBytes, closeTimeoutMs }: Settings) =>
  ({
    ...tls,
    headers,
    agent,
    maxPayload: Math.min(maxFrameBytes, constants.MAX_STRING_LENGTH),
    // Bounds a closing handshake that the host began and then abandoned.
    closeTimeout: Math.min(closeTimeoutMs || Infinity, LONGEST_DELAY_MS),
    perMessageDeflate: false,
    // The listener validates instead, so that one bad frame does not end the connection.
    skipUTF8Validation: true,
  }) as ClientOptions;

/**
 * Proxy agents leave an IP address out when they start TLS in their tunnel, so Node would check the host's certificate
 * against its default name, "localhost". This puts the address back.
 */
function identityCheck({ hostname }: URL): object | undefined {
  const address = hostname.replace(/^\[|\]$/g, "");
  const check: typeof checkServerIdentity = (name, certificate) =>
    checkServerIdentity(name === "localhost" ? address : name, certificate);
  return isIP(address) ? { checkServerIdentity: check } : undefined;
}

/**
 * Reads `ws+unix:///socket/path[:/request/path][?query]`, or `ws+unix:\\.\pipe\name` with the same endings. Left to
 * itself, `ws` takes the query for part of the socket's path unless there is a request path, and does not decode escapes.
 * The address keeps its scheme, so that a runtime that ignores `createConnection` can't fall back on a TCP port.
 */
function overLocalSocket(url: URL, canDecode: boolean): [string, ClientOptions] {
  const [escapedPath = "", ...rest] = url.pathname.split(":");
  if (url.host || !escapedPath) {
    throw invalid("A Unix socket's URL has three slashes.", "Write it as ws+unix:///path/to/socket.");
  }
  const path = decodeURIComponent(escapedPath);
  if (!canDecode && path !== escapedPath) {
    throw invalid("This runtime's ws can't open a socket whose path needs escapes in a URL.", USE_WHOLE_WS);
  }
  const request = new URL("ws://_");
  request.pathname = rest.join(":");
  const slashes = escapedPath.startsWith("/") ? "//" : "";
  return [
    `ws+unix:${slashes}${escapedPath}:${request.pathname}${url.search}`,
    { createConnection: () => connect({ path }) },
  ];
}
