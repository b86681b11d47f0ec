export type {
  HttpAgent,
  Pem,
  PerAttempt,
  SocketOptions,
  TlsOptions,
  WebSocketLike,
  WebSocketOptions,
  WebSocketTransportStatic,
} from "./options.js";
export { WebSocketTransport, webSocket } from "./transport.js";
