import { connect, createTerminal, unwrap } from "@ahp/client";
import { FakeClock, TestHost } from "@ahp/testing";
import { onTestFinished } from "vitest";

/** A connected client and its host, on one fake clock. */
export async function connected({ server: serverOptions = {}, ...options } = {}) {
  const clock = new FakeClock();
  const server = new TestHost({ clock, habits: "vscode", ...serverOptions });
  const host = connect({ transport: server.transport, clock, ...options });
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
  return { clock, server, host, outage };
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
