import { createHash, timingSafeEqual } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";
import { WebSocketServer } from "ws";
import type { TestHost } from "../host/test-host.js";
import { closeSocket, socketTransport } from "./socket-transport.js";

export interface ServeOptions {
  /** Default: a free port. */
  port?: number;
  /** If set, clients must send it as `?tkn=`. */
  token?: string;
  /** Origins whose pages may connect, such as `http://localhost:5173`. Default: none. */
  allowedOrigins?: readonly string[];
  /** A larger frame from a client closes its socket with code 1009. Default: 100 MiB. */
  maxFrameBytes?: number;
}

export interface ServedHost extends AsyncDisposable {
  /** `ws://127.0.0.1:<port>`, without the token. */
  readonly url: string;
  /** Stops listening and closes this server's sockets. The host lives on. */
  close(): Promise<void>;
}

const LOOPBACK = "127.0.0.1";
const DEFAULT_MAX_FRAME_BYTES = 100 * 1024 * 1024;

const digest = (text: string) => createHash("sha256").update(text).digest();

function isAllowed({ url = "", headers }: IncomingMessage, { token, allowedOrigins = [] }: ServeOptions): boolean {
  // Any web page may open a socket to loopback, and only this header tells it from a program.
  if (headers.origin !== undefined && !allowedOrigins.includes(headers.origin)) return false;
  if (token === undefined) return true;
  const given = new URLSearchParams(url.replace(/^[^?]*/, "")).get("tkn");
  return given !== null && timingSafeEqual(digest(given), digest(token));
}

/**
 * Serves a test host over WebSocket, on loopback only. Rejects with the system's error if the port is taken. A client
 * with the wrong token, or a page from an origin that is not allowed, gets HTTP 403.
 *
 * @example
 * await using server = await serveWebSocket(new TestHost(), { token });
 * await using host = connect({ transport: webSocket(server.url, { token }) });
 */
export async function serveWebSocket(host: TestHost, options: ServeOptions = {}): Promise<ServedHost> {
  const { port = 0, maxFrameBytes = DEFAULT_MAX_FRAME_BYTES } = options;
  if (!Number.isInteger(maxFrameBytes) || maxFrameBytes < 1) {
    throw new RangeError(`maxFrameBytes must be a whole number of 1 or more, not ${maxFrameBytes}.`);
  }
  const sockets = new WebSocketServer({
    noServer: true,
    maxPayload: maxFrameBytes,
    verifyClient: ({ req }, answer) => (isAllowed(req, options) ? answer(host.accepting, 503) : answer(false, 403)),
  });
  const server = createServer((_request, response) => response.writeHead(426).end("Connect with a WebSocket.\n"));
  server.on("upgrade", (request, socket, head) => {
    sockets.handleUpgrade(request, socket, head, (opened) => host.accept(socketTransport(opened)));
  });
  await once(server.listen(port, LOOPBACK), "listening");

  let closing: Promise<void> | undefined;
  const shutDown = async () => {
    const stopped = once(server.close(), "close");
    server.closeAllConnections();
    await Promise.all([stopped, ...[...sockets.clients].map(closeSocket)]);
  };
  const close = () => (closing ??= shutDown());
  return { url: `ws://${LOOPBACK}:${(server.address() as AddressInfo).port}`, close, [Symbol.asyncDispose]: close };
}
