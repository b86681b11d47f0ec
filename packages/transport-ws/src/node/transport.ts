import type { ITransport, TransportFactory } from "@ahp/abstractions";
import { adopt, open } from "../open.js";
import type { PerAttempt, WebSocketOptions, WebSocketTransportStatic } from "../options.js";
import { nodePlatform } from "./platform.js";

export type WebSocketTransport = ITransport;

/** Carries frames over a WebSocket from `ws`. */
export const WebSocketTransport: WebSocketTransportStatic = {
  connect: (url, options) => open(nodePlatform, url, options),
  fromSocket: (socket, options) => adopt(nodePlatform, socket, options),
};

/** A factory that opens a new WebSocket for each connection attempt. */
export function webSocket(url: PerAttempt<string | URL>, options?: WebSocketOptions): TransportFactory {
  return (signal) => open(nodePlatform, url, options, signal);
}
