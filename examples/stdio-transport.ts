// A transport for a host that runs as a child process: one JSON message a line, on its stdin and stdout.
//
//   const child = spawn("my-host", ["--stdio"], { stdio: ["pipe", "pipe", "inherit"] });
//   const client = AhpClient.connect(stdioTransport(child));

import type { ChildProcessByStdio } from "node:child_process";
import type { Readable, Writable } from "node:stream";
import { AhpError, type ITransport, problem, type TransportReceiver } from "@ahp/abstractions";

const NEWLINE = 0x0a;

const unavailable = (detail: string) => new AhpError(problem("RuntimeHostUnavailable", detail));

/** Call this in the tick that spawned `child`. The transport owns the process from then on. */
export function stdioTransport(
  child: ChildProcessByStdio<Writable, Readable, Readable | null>,
  { maxFrameBytes = 100 * 2 ** 20, closeTimeoutMs = 2_000 } = {},
): ITransport {
  const { stdin, stdout } = child;
  const tooLarge = () => new AhpError(problem("LimitExceeded", `A line is over ${maxFrameBytes} bytes.`));

  // Node discards the unread output of a process that exits, so read from now and keep it for `start`.
  let receiver: TransportReceiver | undefined;
  const early: ((receiver: TransportReceiver) => void)[] = [];
  const deliver = (event: (receiver: TransportReceiver) => void) => (receiver ? event(receiver) : early.push(event));

  let failure: Error | undefined;
  let killTimer: NodeJS.Timeout | undefined;
  const kill = () => {
    child.kill("SIGKILL");
    // A grandchild may hold the pipe open.
    stdout.destroy();
  };

  // Split bytes, not text: a chunk can end inside a character. Bytes are frames too.
  let pieces: Buffer[] = [];
  let lineBytes = 0;
  stdout.on("data", (chunk: Buffer) => {
    for (let from = 0; from < chunk.length && !failure; ) {
      const newline = chunk.indexOf(NEWLINE, from);
      const to = newline < 0 ? chunk.length : newline;
      pieces.push(chunk.subarray(from, to));
      lineBytes += to - from;
      from = to + 1;
      if (lineBytes > maxFrameBytes) {
        failure = tooLarge();
        kill();
      } else if (newline >= 0) {
        const line = Buffer.concat(pieces);
        pieces = [];
        lineBytes = 0;
        if (line.length > 0) deliver((to) => to.frame(line));
      }
    }
  });

  // A broken pipe fails the write that hit it; the exit that follows says why.
  stdin.on("error", () => {});
  child.on("error", (error) => {
    failure ??= unavailable(`The host process failed: ${error.message}.`);
  });

  const exited = new Promise<void>((resolve) => {
    child.once("close", (code, signal) => {
      if (!killTimer && code !== 0) failure ??= unavailable(`The host process ended with ${signal ?? `code ${code}`}.`);
      if (!killTimer && lineBytes > 0) failure ??= unavailable("The host process ended in the middle of a line.");
      clearTimeout(killTimer);
      stdin.destroy();
      resolve();
      deliver((to) => to.closed(failure));
    });
  });

  return {
    start(next) {
      receiver = next;
      for (const event of early.splice(0)) event(next);
    },

    send(data) {
      if (!stdin.writable) throw failure ?? unavailable("The host process is closed.");
      const bytes = Buffer.from(data);
      if (bytes.length > maxFrameBytes) throw tooLarge();
      if (bytes.includes(NEWLINE)) throw new AhpError(problem("ValidationFailed", "A frame holds a line break."));
      return new Promise((resolve, reject) => {
        stdin.write(Buffer.concat([bytes, Buffer.of(NEWLINE)]), (error) =>
          error ? reject(unavailable("The host process stopped reading.")) : resolve(),
        );
      });
    },

    close() {
      // The end of its input asks the host to exit. The timer is for one that does not.
      stdin.end();
      killTimer ??= setTimeout(kill, closeTimeoutMs).unref();
      return exited;
    },
  };
}
