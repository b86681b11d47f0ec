import type { TransportReceiver } from "@ahp/abstractions";
import type { WebSocket } from "ws";
import type { MemoryTransport } from "../transport-pair.js";

const CLOSE_TIMEOUT_MS = 1000;

/** Resolves once the socket is closed, cutting it if the peer doesn't answer the closing handshake. */
export function closeSocket(socket: WebSocket): Promise<void> {
  if (socket.readyState === socket.CLOSED) return Promise.resolve();
  return new Promise((resolve) => {
    const timer = setTimeout(() => socket.terminate(), CLOSE_TIMEOUT_MS);
    socket.once("close", () => {
      clearTimeout(timer);
      resolve();
    });
    socket.close(1000);
  });
}

/** The host's end of a WebSocket. It must be started in the tick in which the socket opened. */
export function socketTransport(socket: WebSocket): MemoryTransport {
  return {
    start(receiver: TransportReceiver) {
      let failure: Error | undefined;
      socket.on("message", (data: Buffer, isBinary) => receiver.frame(isBinary ? data : data.toString()));
      socket.on("error", (error) => {
        failure = error;
      });
      socket.once("close", () => receiver.closed(failure));
    },
    send: (data) => socket.send(data),
    close: () => closeSocket(socket),
    abort: () => socket.terminate(),
  };
}
