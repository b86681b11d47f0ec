import type { Writable } from "node:stream";
import type { Frame } from "@ahp/abstractions";
import type NodeWebSocket from "ws";
import type { Sender } from "../platform.js";
import { batcher } from "./batch.js";
import { watchOutgoing } from "./progress.js";

const FRAGMENT_BYTES = 2 ** 16;
/** A peer that runs `ws` refuses a frame of over 16,384 fragments. */
const MAX_FRAGMENTS = 8_192;
/** Node reports a write only when all of it is done, so the stream is given no more than this at a time. */
const MAX_STREAM_BYTES = 2 ** 18;

/** A whole frame, or a fragment of one. */
interface Piece {
  readonly data: Frame;
  readonly options: { readonly binary: boolean; readonly fin: boolean };
  readonly flushed?: () => void;
  next?: Piece;
}

const WHOLE_TEXT = { binary: false, fin: true };
const WHOLE_BYTES = { binary: true, fin: true };

const onSuccess = (flushed?: () => void) => flushed && ((error?: Error) => error || flushed());

/** Hands each frame to the socket as it is. For a socket whose stream is out of reach. */
export const plainSender = (socket: NodeWebSocket): Sender => ({
  send: (data, flushed) => socket.send(data, onSuccess(flushed)),
  backlog: () => socket.bufferedAmount,
});

/**
 * Sends a large frame in fragments, and holds back what the stream has no room for, so that a slow transfer shows its
 * progress. The client bounds what is held back, by the promises that the transport's `send` returns under a backlog.
 */
export function pacedSender(socket: NodeWebSocket, stream: Writable, progress: () => void): Sender {
  const batch = batcher(stream);
  const wrote = watchOutgoing(socket, progress);
  let first: Piece | undefined;
  let last: Piece | undefined;
  let heldBytes = 0;

  const isFull = () => stream.writableLength > MAX_STREAM_BYTES && stream.writableNeedDrain;

  function write({ data, options, flushed }: Piece) {
    batch.beforeWrite();
    socket.send(data, options, onSuccess(flushed));
    wrote(data.length);
    batch.afterWrite();
  }

  function hold(piece: Piece) {
    heldBytes += piece.data.length;
    if (last) last.next = piece;
    else first = piece;
    last = piece;
  }

  function holdInFragments(bytes: Buffer, binary: boolean, flushed?: () => void) {
    const size = Math.max(FRAGMENT_BYTES, Math.ceil(bytes.length / MAX_FRAGMENTS));
    let start = 0;
    for (; start + size < bytes.length; start += size) {
      hold({ data: bytes.subarray(start, start + size), options: { binary, fin: false } });
    }
    hold({ data: bytes.subarray(start), options: { binary, fin: true }, flushed });
  }

  function writeHeld(shouldStop: () => boolean) {
    while (first && !shouldStop()) {
      const piece = first;
      first = piece.next;
      if (!first) last = undefined;
      heldBytes -= piece.data.length;
      write(piece);
    }
  }

  stream.on("drain", () => {
    if (!first) return;
    progress();
    writeHeld(isFull);
  });

  return {
    send(data, flushed) {
      const binary = typeof data !== "string";
      if (!first && data.length <= FRAGMENT_BYTES && !isFull()) {
        return write({ data, options: binary ? WHOLE_BYTES : WHOLE_TEXT, flushed });
      }
      // This copies the bytes, so the caller may reuse its array.
      holdInFragments(Buffer.from(data), binary, flushed);
      writeHeld(isFull);
    },
    backlog: () => heldBytes + socket.bufferedAmount,
    flush: () => writeHeld(() => false),
  };
}
