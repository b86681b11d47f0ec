import type { Readable } from "node:stream";
import type { AnyMessage, Stream } from "@agentclientprotocol/sdk";
import { DEFAULT_MAX_MESSAGE_BYTES, MessageTooLargeError } from "@agentclientprotocol/sdk";
import type { AgentProcess } from "./agent-process.js";

const NEWLINE = 0x0a;

interface WireListener {
  /** Says whether to pass the message on. */
  accept(message: AnyMessage): boolean;
  noise(line: string): void;
  /** The next message is not read until this settles. */
  ready(): Promise<unknown> | undefined;
}

async function* linesOf(output: Readable): AsyncGenerator<string> {
  let pieces: Buffer[] = [];
  let size = 0;
  for await (const chunk of output as AsyncIterable<Buffer>) {
    for (let start = 0; start < chunk.length; ) {
      const newline = chunk.indexOf(NEWLINE, start);
      const end = newline < 0 ? chunk.length : newline;
      pieces.push(chunk.subarray(start, end));
      size += end - start;
      start = end + 1;
      if (size > DEFAULT_MAX_MESSAGE_BYTES) throw new MessageTooLargeError(DEFAULT_MAX_MESSAGE_BYTES);
      if (newline < 0) continue;
      yield Buffer.concat(pieces).toString();
      pieces = [];
      size = 0;
    }
  }
  if (size > 0) yield Buffer.concat(pieces).toString();
}

/** A banner or a terminal's escape code may have no newline of its own, so a message can start within its line. */
function messageIn(line: string): AnyMessage | undefined {
  const start = line.indexOf("{");
  if (start < 0) return undefined;
  try {
    const message = JSON.parse(line.slice(start));
    return message.jsonrpc === "2.0" && (message.method || message.id != null) ? message : undefined;
  } catch {
    return undefined;
  }
}

/**
 * One JSON-RPC message a line. The SDK's `ndJsonStream` is not used, because it reads without limit however far behind
 * the host is, and hides the lines that it can't parse, which are the best clue to a wrong command.
 */
export function wireOf({ input, output }: AgentProcess, listener: WireListener): Stream {
  const lines = linesOf(output);
  async function pull(controller: ReadableStreamDefaultController<AnyMessage>): Promise<void> {
    await listener.ready();
    for (let line = await lines.next(); !line.done; line = await lines.next()) {
      const message = messageIn(line.value);
      if (message && listener.accept(message)) return controller.enqueue(message);
      if (!message && line.value.trim()) listener.noise(line.value.trim());
    }
    controller.close();
  }
  return {
    readable: new ReadableStream({ pull }, { highWaterMark: 0 }),
    // A failed write means that the process is ending. What it printed before that must still be read.
    writable: new WritableStream({
      write: (message) => new Promise((sent) => input.write(`${JSON.stringify(message)}\n`, () => sent())),
    }),
  };
}
