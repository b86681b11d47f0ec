import type { ITransport, TransportFactory } from "@ahp/abstractions";
import { adopt, factory, open } from "./open.js";
import type { PerAttempt, WebSocketOptions, WebSocketTransportStatic } from "./options.js";
import { standard } from "./standard.js";

export type WebSocketTransport = ITransport;

/** Carries frames over the platform's `WebSocket`. */
export const WebSocketTransport: WebSocketTransportStatic = {
  connect: (url, options) => open(standard, url, options),
  fromSocket: (socket, options) => adopt(standard, socket, options),
};

/**
 * A factory that opens a new WebSocket for each connection attempt. Nothing is checked until then: an attempt that
 * fails, be it for a bad URL or option, rejects with an `AhpError` that holds no token.
 *
 * @example
 * connect({ transport: webSocket("wss://agents.example.com", { token }) });
 */
export function webSocket(url: PerAttempt<string | URL>, options?: WebSocketOptions): TransportFactory {
  return factory(standard, url, options);
}
