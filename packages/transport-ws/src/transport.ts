import type { ITransport, TransportFactory } from "@ahp/abstractions";
import { adopt, open } from "./open.js";
import type { PerAttempt, WebSocketOptions, WebSocketTransportStatic } from "./options.js";
import { standard } from "./standard.js";

export type WebSocketTransport = ITransport;

/** Carries frames over the platform's `WebSocket`. */
export const WebSocketTransport: WebSocketTransportStatic = {
  connect: (url, options) => open(standard, url, options),
  fromSocket: (socket, options) => adopt(standard, socket, options),
};

/** A factory that opens a new WebSocket for each connection attempt. */
export function webSocket(url: PerAttempt<string | URL>, options?: WebSocketOptions): TransportFactory {
  return (signal) => open(standard, url, options, signal);
}
