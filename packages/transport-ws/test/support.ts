import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { WebSocket, WebSocketServer } from "ws";
import * as browser from "../src/index.js";
import * as node from "../src/node/index.js";

/** `ws` behind nothing but the standard interface, as a browser would offer it. */
export class StandardSocket {
  #inner;
  constructor(url, protocols) {
    this.#inner = new WebSocket(url, protocols);
  }
  get url() {
    return this.#inner.url;
  }
  get readyState() {
    return this.#inner.readyState;
  }
  get bufferedAmount() {
    return this.#inner.bufferedAmount;
  }
  set binaryType(type) {
    this.#inner.binaryType = type;
  }
  send(data) {
    this.#inner.send(data);
  }
  close(code) {
    this.#inner.close(code);
  }
  addEventListener(type, listener) {
    this.#inner.addEventListener(type, listener);
  }
}

export const entries = [
  { name: "Node", connect: node.WebSocketTransport.connect },
  {
    name: "browser",
    connect: (url, options) => browser.WebSocketTransport.connect(url, { WebSocket: StandardSocket, ...options }),
  },
];

/** Listens on loopback, or on a Unix socket, until the test ends. Returns the port. */
export async function listen(server, path) {
  const sockets = new Set();
  server.on("connection", (socket) => sockets.add(socket.on("error", () => {})));
  onTestFinished(() => {
    for (const socket of sockets) socket.destroy();
    server.close();
  });
  await once(path ? server.listen(path) : server.listen(0, "127.0.0.1"), "listening");
  return server.address().port;
}

/**
 * For a test whose frames must all leave before the close. A fake clock is not enough: `ws` holds `closeTimeoutMs` to
 * real time, and would cut the connection on a busy machine.
 */
export const UNHURRIED_CLOSE = { closeTimeoutMs: Infinity };

export async function startHost({ server = createServer(), path, ...options } = {}) {
  const sockets = new WebSocketServer({ server, ...options });
  sockets.on("connection", (socket) => socket.on("error", () => {}));
  const port = await listen(server, path);
  const accepted = () => once(sockets, "connection").then(([socket, request]) => ({ socket, request }));
  return { url: `ws://127.0.0.1:${port}`, port, accepted, sockets };
}

/** A path in a new folder, which goes when the test ends. */
export function scratchPath(name) {
  const folder = mkdtempSync(join(tmpdir(), "ahp-ws-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return join(folder, name);
}

export function selfSigned(name) {
  const [key, cert] = [scratchPath("key"), scratchPath("cert")];
  const request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 1";
  const subject = `-subj /CN=${name} -addext subjectAltName=IP:127.0.0.1`;
  execFileSync("openssl", [...`${request} ${subject}`.split(" "), "-keyout", key, "-out", cert], { stdio: "pipe" });
  return { key: readFileSync(key), cert: readFileSync(cert) };
}

/** For a call that should fail before it connects. */
export const hostUrl = async () => (await startHost()).url;

/** A connected transport, with the host's end of it. */
export async function connected(connect, options, hostOptions) {
  const host = await startHost(hostOptions);
  const [far, transport] = await Promise.all([host.accepted(), connect(host.url, options)]);
  return { ...far, transport };
}

/** A server that answers an upgrade request by hand. */
export async function startRawHost(onUpgrade) {
  return `ws://127.0.0.1:${await listen(createServer().on("upgrade", onUpgrade))}`;
}

export function acceptance(request) {
  const key = `${request.headers["sec-websocket-key"]}258EAFA5-E914-47DA-95CA-C5AB0DC85B11`;
  const accept = createHash("sha1").update(key).digest("base64");
  return `HTTP/1.1 101 OK\r\nUpgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Accept: ${accept}\r\n\r\n`;
}

/** Starts the transport. `closed` resolves with the reason, and `frames` fills meanwhile. */
export function record(transport) {
  const frames = [];
  const closed = new Promise((resolve) => transport.start({ frame: (data) => frames.push(data), closed: resolve }));
  return { frames, closed };
}

export const failureOf = (promise) =>
  promise.then(
    () => Promise.reject(new Error("Expected a failure.")),
    (error) => error,
  );

export const numbered = (length, bytes) => Array.from({ length }, (_, index) => `${index}`.padEnd(bytes));

/** The text of all that the host's end gets until it closes. */
export async function receivedBy(socket) {
  const received = [];
  socket.on("message", (data) => received.push(`${data}`));
  await once(socket, "close");
  return received;
}
