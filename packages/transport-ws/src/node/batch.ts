import type { Writable } from "node:stream";

/** Past this a batch leaves at once, so that batching is never taken for a backlog. */
const MAX_BATCH_BYTES = 2 ** 16;
/** A frame is two buffers. One system call takes 1,024, and a write of more holds up all others until the loop turns. */
const MAX_BATCH_FRAMES = 500;

const settled = Promise.resolve();

/** Brackets each write of a frame to a stream. */
export interface Batcher {
  beforeWrite(): void;
  afterWrite(): void;
}

/**
 * A system call costs more than all else that is done for a small frame. So only the first frame of a tick is written
 * alone, and the rest share a write a microtask later.
 */
export function batcher(stream: Writable): Batcher {
  let isBusyTick = false;
  let heldFrames = 0;

  function flush() {
    if (!heldFrames) return;
    heldFrames = 0;
    stream.uncork();
  }

  function endTick() {
    isBusyTick = false;
    flush();
  }

  return {
    beforeWrite() {
      if (isBusyTick && heldFrames++ === 0) stream.cork();
    },
    afterWrite() {
      if (heldFrames >= MAX_BATCH_FRAMES || stream.writableLength > MAX_BATCH_BYTES) flush();
      if (isBusyTick) return;
      isBusyTick = true;
      void settled.then(endTick);
    },
  };
}
