export type { HttpAgent, PerAttempt, SocketOptions, TlsOptions, WebSocketLike, WebSocketOptions } from "./options.js";
export { WebSocketTransport, webSocket } from "./transport.js";
