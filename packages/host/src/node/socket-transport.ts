import type { Duplex } from "node:stream";
import { AhpError, type Frame, problem } from "@ahp/abstractions";
import type { WebSocket } from "ws";
import type { DropReason, ListenerTransport } from "../server/link.js";

const GOING_AWAY = 1001;
const CLOSE_CODES: Record<DropReason, number> = {
  handshake_timeout: 1008,
  too_many_requests: 1008,
  access_revoked: 1008,
  frame_too_large: 1009,
  too_many_connections: 1013,
  slow_reader: 1013,
};
/** How long a peer has to answer a close, before its socket is cut. */
const CLOSE_WAIT_MS = 1_000;
/** A peer that pings and never reads must not fill memory with pongs. */
const MAX_UNSENT_PONGS = 256;
const NOTHING = Buffer.alloc(0);
const AS_TEXT = { binary: false };

/** A broadcast gives one frame to many sockets in a row, so remembering the last one encodes it just once. */
export function lastFrameEncoder(): (frame: string) => Buffer {
  let last = "";
  let bytes = NOTHING;
  let isKept = false;
  const forget = (): void => {
    [last, bytes, isKept] = ["", NOTHING, false];
  };
  return (frame) => {
    if (frame === last) return bytes;
    if (!isKept) process.nextTick(forget);
    isKept = true;
    last = frame;
    bytes = Buffer.from(frame);
    return bytes;
  };
}

/** A transport over an accepted WebSocket. The frames of one tick leave in one write, and share one promise. */
export function socketTransport(ws: WebSocket, socket: Duplex, encode: (frame: string) => Buffer): ListenerTransport {
  const closed = new Promise<void>((resolve) => ws.once("close", () => resolve()));
  let batch: Promise<void> | undefined;
  let unsentPongs = 0;
  let isClosing = false;

  const beginBatch = (): Promise<void> =>
    new Promise((resolve) => {
      socket.cork();
      process.nextTick(() => {
        batch = undefined;
        if (socket.writable) socket.write(NOTHING, () => resolve());
        else resolve();
        socket.uncork();
      });
    });

  function close(code: number, reason?: string): Promise<void> {
    if (isClosing || ws.readyState === ws.CLOSED) return closed;
    isClosing = true;
    ws.resume();
    ws.close(code, reason);
    const timer = setTimeout(() => ws.terminate(), CLOSE_WAIT_MS);
    void closed.then(() => clearTimeout(timer));
    return closed;
  }

  // Every error is followed by `close`.
  ws.on("error", () => {});
  ws.on("ping", (data) => {
    if (unsentPongs >= MAX_UNSENT_PONGS) return;
    unsentPongs++;
    ws.pong(data, false, () => unsentPongs--);
  });

  return {
    start(receiver) {
      let hasEnded = false;
      const end = (error?: Error): void => {
        if (hasEnded) return;
        hasEnded = true;
        receiver.closed(error);
      };
      ws.on("message", (data: Buffer, isBinary) => hasEnded || receiver.frame(isBinary ? data : data.toString()));
      ws.on("error", (error: NodeJS.ErrnoException) => {
        const isTooLarge = error.code === "WS_ERR_UNSUPPORTED_MESSAGE_LENGTH";
        end(isTooLarge ? new AhpError(problem("LimitExceeded", "A frame is too large.")) : error);
      });
      void closed.then(() => end());
    },
    send(data: Frame) {
      if (ws.readyState !== ws.OPEN) return undefined;
      batch ??= beginBatch();
      if (typeof data === "string") ws.send(encode(data), AS_TEXT);
      else ws.send(data);
      return batch;
    },
    setPaused(paused) {
      if (paused && !isClosing) ws.pause();
      else if (ws.isPaused) ws.resume();
    },
    drop: (reason) => void close(CLOSE_CODES[reason], reason),
    close: () => close(GOING_AWAY),
  };
}
