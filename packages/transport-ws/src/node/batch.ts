import type { Writable } from "node:stream";
import type NodeWebSocket from "ws";
import type { Send } from "../platform.js";

/** Past this a batch leaves at once, so that batching is never taken for a backlog. */
const MAX_BATCH_BYTES = 2 ** 16;

const settled = Promise.resolve();

/**
 * A system call costs more than all else that is done for a small frame. So only the first frame of a tick is written
 * alone, and the rest share a write a microtask later. A socket that was already open sends each frame alone.
 */
export function batchedSend(socket: NodeWebSocket): Send {
  let stream: Writable | undefined;
  let isBusyTick = false;
  socket.once("upgrade", (response) => {
    stream = response.socket;
  });

  function endTick() {
    isBusyTick = false;
    if (stream?.writableCorked) stream.uncork();
  }

  return (data, flushed) => {
    if (isBusyTick && !stream?.writableCorked) stream?.cork();
    socket.send(data, flushed && ((error) => error || flushed()));
    if (stream?.writableCorked && stream.writableLength > MAX_BATCH_BYTES) stream.uncork();
    if (isBusyTick) return;
    isBusyTick = true;
    void settled.then(endTick);
  };
}
