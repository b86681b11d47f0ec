import { constants, isUtf8 } from "node:buffer";
import { connect } from "node:net";
import NodeWebSocket, { type ClientOptions } from "ws";
import { failure, invalid, tooLarge, unavailable } from "../failure.js";
import type { Listener, Platform, Send } from "../platform.js";
import type { Settings } from "../settings.js";
import { standard } from "../standard.js";
import { batchedSend } from "./batch.js";
import { redact } from "./redact.js";

const LONGEST_DELAY_MS = 0x7fffffff;

/** `ws`, unless the caller brings a standard socket or constructor. */
export const nodePlatform: Platform = {
  schemes: "ws://, wss:// or ws+unix://",
  create(url, settings) {
    const { WebSocket = NodeWebSocket, protocols, headers } = settings;
    // The entries of a `Headers` or a `Map` would be left out of the request without a word.
    if (Symbol.iterator in Object(headers)) throw invalid("headers must be a plain object. Use Object.fromEntries.");
    if (!isFromWs(WebSocket.prototype)) return standard.create(url, settings);
    const [address, route] = url.protocol === "ws+unix:" ? overUnixSocket(url) : [url];
    return new (WebSocket as typeof NodeWebSocket)(address, protocols, { ...clientOptions(settings), ...route });
  },
  listen: (socket, listener) => (isFromWs(socket) ? listen(socket, listener) : standard.listen(socket, listener)),
  quote: (text, address, { headers }) => (text ? `: ${JSON.stringify(redact(`${text}`, address, headers))}` : ""),
};

/** By shape, since the caller's copy of `ws` may not be ours. */
const isFromWs = (socket: object): socket is NodeWebSocket => "terminate" in socket && "on" in socket;

const clientOptions = ({ tls, headers, maxFrameBytes, closeTimeoutMs }: Settings) =>
  ({
    ...tls,
    headers,
    maxPayload: Math.min(maxFrameBytes, constants.MAX_STRING_LENGTH),
    // Bounds a closing handshake that the host began and then abandoned.
    closeTimeout: Math.min(closeTimeoutMs, LONGEST_DELAY_MS),
    perMessageDeflate: false,
    // `listen` validates instead, so that one bad frame does not end the connection.
    skipUTF8Validation: true,
  }) as ClientOptions;

/**
 * Reads `ws+unix:///socket/path[:/request/path][?query]`. Left to itself, `ws` takes the query for
 * part of the socket's path unless there is a request path, and does not decode escapes.
 */
function overUnixSocket(url: URL): [URL, ClientOptions] {
  const [socketPath = "", ...requestPath] = url.pathname.split(":");
  if (url.host || !socketPath) throw invalid("A Unix socket's URL has three slashes: ws+unix:///path/to/socket.");
  const path = decodeURIComponent(socketPath);
  const address = new URL("ws://localhost");
  address.pathname = requestPath.join(":");
  address.search = url.search;
  return [address, { createConnection: () => connect({ path }) }];
}

function listen(socket: NodeWebSocket, { frame, fail, headers, maxFrameBytes }: Listener): Send {
  socket.binaryType = "nodebuffer";
  socket.on("message", (data: Buffer, isBinary) => frame(!isBinary && isUtf8(data) ? data.toString() : data));
  socket.on("unexpected-response", (_request, { statusCode }) => {
    const detail = `The host refused the WebSocket upgrade with HTTP ${statusCode}.`;
    const isDenied = statusCode === 401 || statusCode === 403;
    fail(isDenied ? failure("PolicyRejected", `${detail} Check the connection token.`) : unavailable(detail));
  });
  socket.on("error", (error: NodeJS.ErrnoException) => {
    const { code } = error;
    if (code === "WS_ERR_UNSUPPORTED_MESSAGE_LENGTH" || code === "WS_ERR_UNSUPPORTED_DATA_PAYLOAD_LENGTH") {
      return fail(tooLarge(maxFrameBytes));
    }
    const message = redact(describe(error), socket.url, headers);
    if (code === "WS_ERR_TOO_MANY_BUFFERED_PARTS") return fail(failure("LimitExceeded", `${message} in one frame.`));
    fail(unavailable(`The WebSocket failed: ${message}.`, { cause: Object.assign(new Error(message), { code }) }));
  });
  return batchedSend(socket);
}

/** A name with several addresses fails with an `AggregateError` that has no message of its own. */
function describe(error: NodeJS.ErrnoException): string {
  if (error instanceof AggregateError) return error.errors.map(describe).join("; ");
  const { code } = error;
  const message = error.message.trim();
  return code && !message.includes(code) ? `${message} (${code})` : message;
}
