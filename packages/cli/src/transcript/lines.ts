import { encodingOf } from "../input.js";

export interface Line {
  /** From 1, as an editor counts. */
  readonly number: number;
  /** In UTF-8. Absent if the line is over the limit. */
  readonly bytes?: Buffer;
}

const CR = 0x0d;
const LF = 0x0a;

async function* asUtf8(source: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  let head: Buffer | undefined = Buffer.alloc(0);
  let decoder: TextDecoder | undefined;
  for await (let chunk of source) {
    if (head) {
      head = Buffer.concat([head, chunk]);
      if (head.length < 2) continue;
      [chunk, head] = [head, undefined];
      const encoding = encodingOf(chunk);
      if (encoding !== "utf-8") decoder = new TextDecoder(encoding);
    }
    yield decoder ? Buffer.from(decoder.decode(chunk, { stream: true })) : chunk;
  }
  yield head ?? Buffer.from(decoder?.decode() ?? "");
}

/** Splits UTF-8 or UTF-16 at LF, CRLF or CR, holding no more than one line. */
export async function* linesOf(source: AsyncIterable<Buffer>, maxLineBytes: number): AsyncGenerator<Line> {
  let pieces: Buffer[] = [];
  let length = 0;
  let number = 0;
  let followsCr = false;
  const add = (piece: Buffer): void => {
    length += piece.length;
    if (length > maxLineBytes) pieces = [];
    else pieces.push(piece);
  };
  const take = (): Line => {
    const bytes = length > maxLineBytes ? undefined : Buffer.concat(pieces);
    pieces = [];
    length = 0;
    return { number: ++number, bytes };
  };

  for await (const chunk of asUtf8(source)) {
    let start = 0;
    for (const end of lineEndsIn(chunk)) {
      add(chunk.subarray(start, end));
      const completesCrLf = followsCr && length === 0 && chunk[end] === LF;
      followsCr = chunk[end] === CR;
      start = end + 1;
      if (!completesCrLf) yield take();
    }
    add(chunk.subarray(start));
  }
  if (length) yield take();
}

function lineEndsIn(chunk: Buffer): number[] {
  const ends: number[] = [];
  for (const byte of [CR, LF]) {
    for (let at = chunk.indexOf(byte); at >= 0; at = chunk.indexOf(byte, at + 1)) ends.push(at);
  }
  return ends.sort((a, b) => a - b);
}
