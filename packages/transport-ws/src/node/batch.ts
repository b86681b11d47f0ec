import type { Writable } from "node:stream";
import type NodeWebSocket from "ws";
import type { Send } from "../platform.js";

/** Past this a batch leaves at once, so that batching is never taken for a backlog. */
const MAX_BATCH_BYTES = 2 ** 16;
/** A frame is two buffers. One system call takes 1,024, and a write of more holds up all others until the loop turns. */
const MAX_BATCH_FRAMES = 500;

const settled = Promise.resolve();

/**
 * A system call costs more than all else that is done for a small frame. So only the first frame of a tick is written
 * alone, and the rest share a write a microtask later. A socket that was already open sends each frame alone.
 */
export function batchedSend(socket: NodeWebSocket): Send {
  let stream: Writable | undefined;
  let isBusyTick = false;
  let heldFrames = 0;
  socket.once("upgrade", (response) => {
    stream = response.socket;
  });

  function flush() {
    if (!heldFrames) return;
    heldFrames = 0;
    stream?.uncork();
  }

  function endTick() {
    isBusyTick = false;
    flush();
  }

  return (data, flushed) => {
    if (isBusyTick && heldFrames++ === 0) stream?.cork();
    socket.send(data, flushed && ((error) => error || flushed()));
    if (heldFrames >= MAX_BATCH_FRAMES || (stream?.writableLength ?? 0) > MAX_BATCH_BYTES) flush();
    if (isBusyTick) return;
    isBusyTick = true;
    void settled.then(endTick);
  };
}
