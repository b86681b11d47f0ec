import type { Duplex } from "node:stream";
import type { Job } from "../jobs.js";
import { envelopeAt, type Script } from "../scripts.js";

const CHUNK_BYTES = 2 ** 20;

/** One unmasked WebSocket text frame. The text is ASCII, so a character is a byte. */
function frame(text: string): string {
  const { length } = text;
  if (length > 0xffff) throw new RangeError("A scripted frame must be under 64 KiB.");
  return String.fromCharCode(0x81, ...(length < 126 ? [length] : [126, length >> 8, length & 0xff])) + text;
}

/**
 * A frame for each action, as bytes ready for the socket. A host that encoded as it went would be slower than its
 * client, and the slower of two clients would then get more frames in each read, which would flatter it.
 */
export function* encode(script: Script, job: Job): Generator<Buffer> {
  let chunk = "";
  for (let index = 0; index < script.length; index++) {
    chunk += frame(JSON.stringify({ jsonrpc: "2.0", method: "action", params: envelopeAt(script, job, index) }));
    if (chunk.length < CHUNK_BYTES && !job.pauseMicros && index < script.length - 1) continue;
    yield Buffer.from(chunk, "latin1");
    chunk = "";
  }
}

const neverNotified = new Int32Array(new SharedArrayBuffer(4));

export async function feed(socket: Duplex, chunks: Iterable<Buffer>, { pauseMicros }: Job): Promise<void> {
  for (const chunk of chunks) {
    if (await new Promise((written) => socket.write(chunk, written))) return;
    // Timers are no finer than a millisecond.
    if (pauseMicros) Atomics.wait(neverNotified, 0, 0, pauseMicros / 1000);
  }
}
