import type { Readable } from "node:stream";
import type NodeWebSocket from "ws";

/** The longest header that a ping or a pong can have. */
const CONTROL_HEADER_BYTES = 6;
const MIN_PING_GAP_BYTES = 2 ** 16;
/** A peer that runs `ws` cuts the connection once it owes 60 pongs. */
const MAX_UNANSWERED_PINGS = 48;
/** About this many pings are spread over the bytes that are under way, however many the network holds. */
const PINGS_PER_BACKLOG = 12;

/**
 * Calls `progress` for bytes that arrive without completing a frame. Pings and pongs don't count: a gateway goes on
 * sending those when the host behind it is gone. Call this once the socket is open, so that `ws` reads each chunk first.
 */
export function watchIncoming(socket: NodeWebSocket, stream: Readable, progress: () => void): void {
  let hasCompletedFrame = false;
  let controlBytes = 0;
  const countControl = (payload: Buffer) => {
    controlBytes += CONTROL_HEADER_BYTES + payload.length;
  };
  socket.on("ping", countControl).on("pong", countControl);
  socket.on("message", () => {
    hasCompletedFrame = true;
  });
  stream.on("data", (chunk: Buffer) => {
    const isPartOfFrame = !hasCompletedFrame && chunk.length > controlBytes;
    hasCompletedFrame = false;
    controlBytes = 0;
    if (isPartOfFrame) progress();
  });
}

/**
 * The system's buffers and any relay's can hold megabytes, so a finished write doesn't show that the peer is reading.
 * A pong does: the peer answers a ping once it has read all that came before it. So this puts pings among the bytes that
 * are sent, and calls `progress` for each pong that still has a backlog behind it.
 *
 * Returns the function to call after each write, with its size.
 */
export function watchOutgoing(socket: NodeWebSocket, progress: () => void): (bytes: number) => void {
  /** Each ping carries the count of bytes that were written before it. */
  const unanswered: number[] = [];
  let writtenBytes = 0;
  let pingedBytes = 0;
  let confirmedBytes = 0;

  socket.on("pong", (payload) => {
    const position = Number(payload.toString());
    // A peer may answer only the latest ping, or send pongs that nobody asked for.
    const answered = unanswered.splice(0, unanswered.indexOf(position) + 1);
    if (!answered.length) return;
    confirmedBytes = position;
    if (unanswered.length) progress();
  });

  return (bytes) => {
    writtenBytes += bytes;
    const gapBytes = Math.max(MIN_PING_GAP_BYTES, (writtenBytes - confirmedBytes) / PINGS_PER_BACKLOG);
    if (writtenBytes - pingedBytes < gapBytes || unanswered.length >= MAX_UNANSWERED_PINGS) return;
    pingedBytes = writtenBytes;
    unanswered.push(writtenBytes);
    socket.ping(`${writtenBytes}`);
  };
}
