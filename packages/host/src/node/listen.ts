import { once } from "node:events";
import { chmod } from "node:fs/promises";
import { createServer, type IncomingMessage, type Server, STATUS_CODES } from "node:http";
import { Socket } from "node:net";
import type { Duplex } from "node:stream";
import { Server as TlsServer } from "node:tls";
import { AhpError, type ITransport, problem } from "@ahp/abstractions";
import { WebSocketServer } from "ws";
import type { Host } from "../options.js";
import { invalidOption, messageOf, refuseStrayOptions } from "../support/problems.js";
import { createGate } from "./gate.js";
import type { ListenOptions } from "./listen-options.js";
import { lastFrameEncoder, socketTransport } from "./socket-transport.js";

export interface Listener extends AsyncDisposable {
  /** The address, without any token. For a socket it is `ws+unix:<path>`. Empty until the app's server listens. */
  readonly url: string;
  /** Stops listening, and closes this listener's connections within a second. The host lives on. */
  close(): Promise<void>;
}

const OPTIONS = "token authenticate anonymous allowedOrigins port hostname socketPath server path";
const KEEP_ALIVE_MS = 30_000;
const LONGEST_TIMER_MS = 2 ** 31 - 1;
/** Room for sockets that have yet to be let in or refused. */
const SPARE_SOCKETS = 256;

function checkOptions(options: ListenOptions): void {
  const { port, hostname, socketPath, server, path } = options;
  refuseStrayOptions(options, OPTIONS);
  if ([port ?? hostname, socketPath, server].filter((one) => one !== undefined).length > 1) {
    throw invalidOption("server", "give only one of port and hostname, socketPath, or server");
  }
  // Node takes an empty name for every interface, and a port that isn't a number for a socket's path.
  if (hostname === "") throw invalidOption("hostname", "must not be empty");
  if (port !== undefined && !(Number.isInteger(port) && port >= 0 && port <= 65_535)) {
    throw invalidOption("port", "must be a whole number from 0 to 65535");
  }
  if (path !== undefined && !path.startsWith("/")) throw invalidOption("path", 'must start with "/"');
}

function refuse(socket: Duplex, status: number): void {
  const response = `HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\nConnection: close\r\nContent-Length: 0\r\n\r\n`;
  socket.end(response, () => socket.destroy());
}

function ownServer({ limits }: Host): Server {
  const timeoutMs = Math.min(limits.handshakeTimeoutMs, LONGEST_TIMER_MS);
  const timing = {
    headersTimeout: timeoutMs,
    requestTimeout: timeoutMs,
    connectionsCheckingInterval: Math.min(timeoutMs, 1_000),
  };
  const server = createServer(timing, (_request, response) =>
    response.writeHead(426, { connection: "close" }).end("Connect with a WebSocket.\n"),
  );
  server.maxConnections = limits.maxConnections + SPARE_SOCKETS;
  return server;
}

async function bind(server: Server, { port = 0, hostname = "127.0.0.1", socketPath }: ListenOptions): Promise<void> {
  try {
    await once(socketPath === undefined ? server.listen(port, hostname) : server.listen(socketPath), "listening");
    if (socketPath !== undefined && process.platform !== "win32") await chmod(socketPath, 0o600);
  } catch (cause) {
    server.close();
    const isTaken = (cause as NodeJS.ErrnoException).code === "EADDRINUSE";
    const remedy = isTaken ? "Stop what uses that address, or choose another." : undefined;
    const detail = `Can't listen on ${socketPath ?? `${hostname}:${port}`}: ${messageOf(cause)}.`;
    throw new AhpError(problem(isTaken ? "Conflict" : "HostError", detail, { remedy }), { cause });
  }
  // A failure to accept one socket, as when descriptors run out, must not end the process.
  server.on("error", () => {});
}

function urlOf(server: Server, path = ""): string {
  const address = server.address();
  if (address === null) return "";
  if (typeof address === "string") return `ws+unix:${address}${path && `:${path}`}`;
  const name = address.family === "IPv6" ? `[${address.address}]` : address.address;
  return `${server instanceof TlsServer ? "wss" : "ws"}://${name}:${address.port}${path}`;
}

/**
 * Serves a host over WebSocket, by default on loopback. Rejects with an `AhpError`: `ValidationFailed` if an option is
 * invalid or none says who is let in, `Conflict` if the address is taken, and `HostError` if it can't be used. Later, a
 * connection that is refused or fails affects no other.
 *
 * @example
 * await using host = createHost({ agents });
 * await using server = await listen(host, { port: 5172, token: crypto.randomUUID() });
 */
export async function listen(host: Host, options: ListenOptions): Promise<Listener> {
  checkOptions(options ?? {});
  const gate = createGate(options ?? {});
  const { maxFrameBytes, handshakeTimeoutMs } = host.limits;
  const server = options.server ?? ownServer(host);
  const maxPayload = Math.min(maxFrameBytes, 2 ** 31 - 1);
  const sockets = new WebSocketServer({ noServer: true, clientTracking: false, autoPong: false, maxPayload });
  const encode = lastFrameEncoder();
  const transports = new Set<ITransport>();
  const waiting = new Set<Duplex>();

  async function upgrade(request: IncomingMessage, socket: Duplex, head: Buffer): Promise<void> {
    const isOurs = options.path === undefined || request.url?.split("?", 1)[0] === options.path;
    if (!isOurs && server.listenerCount("upgrade") > 1) return;
    socket.on("error", () => socket.destroy());
    if (!isOurs) return refuse(socket, 404);
    waiting.add(socket);
    const timer = setTimeout(
      () => waiting.delete(socket) && refuse(socket, 503),
      Math.min(handshakeTimeoutMs, LONGEST_TIMER_MS),
    );
    timer.unref();
    const principal = await gate(request);
    clearTimeout(timer);
    if (!waiting.delete(socket)) return;
    if (typeof principal === "number") return refuse(socket, principal);
    // This is what finds a peer that vanished while nothing was being sent to it.
    if (socket instanceof Socket) socket.setKeepAlive(true, KEEP_ALIVE_MS);
    sockets.handleUpgrade(request, socket, head, (ws) => {
      const transport = socketTransport(ws, socket, encode);
      transports.add(transport);
      ws.once("close", () => transports.delete(transport));
      host.accept(transport, { principal });
    });
  }

  if (!options.server) await bind(server, options);
  server.on("upgrade", upgrade);
  let url = urlOf(server, options.path);
  let closing: Promise<void> | undefined;

  async function shutDown(): Promise<void> {
    server.off("upgrade", upgrade);
    for (const socket of waiting) socket.destroy();
    waiting.clear();
    const stopped = options.server ? undefined : once(server.close(), "close");
    if (!options.server) server.closeAllConnections();
    await Promise.all([stopped, ...[...transports].map((transport) => transport.close())]);
  }

  function close(): Promise<void> {
    closing ??= shutDown();
    return closing;
  }

  return {
    get url() {
      url ||= urlOf(server, options.path);
      return url;
    },
    close,
    [Symbol.asyncDispose]: close,
  };
}
