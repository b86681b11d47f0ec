import { connect, createTerminal, unwrap } from "@ahp/client";
import { FakeClock, TestHost } from "@ahp/testing";
import { onTestFinished } from "vitest";

/** A connected client and its host, on one fake clock. */
export async function connected({ server: serverOptions = {}, ...options } = {}) {
  const clock = new FakeClock();
  const server = new TestHost({ clock, habits: "vscode", ...serverOptions });
  const receivers = [];
  const transport = async (...given) => {
    const opened = await server.transport(...given);
    const start = (listener) => {
      receivers.push(listener);
      opened.start(listener);
    };
    return { start, send: (frame) => opened.send(frame), close: () => opened.close() };
  };
  const host = connect({ transport, clock, ...options });
  onTestFinished(async () => {
    await host.close();
    await server.close();
  });
  unwrap(await host.ready());
  /** Runs `meanwhile` while the client is cut off, and returns once it has recovered. */
  const outage = async (meanwhile = () => {}) => {
    server.goOffline();
    await clock.settle();
    meanwhile();
    server.goOnline();
    unwrap(await host.reconnect());
    await clock.settle();
  };
  /** Lets time pass while the transport reports the bytes of a large frame. */
  const slowFrame = async (ms) => {
    for (let passedMs = 0; passedMs < ms; passedMs += 500) {
      receivers.at(-1).progress();
      await clock.advance(500);
    }
  };
  return { clock, server, host, outage, slowFrame };
}

export async function liveTerminal(options) {
  const setup = await connected(options);
  const terminal = unwrap(await createTerminal(setup.host));
  const emit = (action) => setup.server.emit(terminal.uri, action);
  const print = (...pieces) => {
    for (const data of pieces) emit({ type: "terminal/data", data });
  };
  return { ...setup, terminal, emit, print };
}

/** Reads a stream in the background. */
export function reading(stream) {
  const read = { items: [], finished: false, error: undefined };
  void (async () => {
    try {
      for await (const item of stream) read.items.push(item);
      read.finished = true;
    } catch (error) {
      read.error = error;
    }
  })();
  return read;
}

export const numberedLines = (from, to) => Array.from({ length: to - from }, (_, n) => `line ${from + n}\r\n`).join("");
