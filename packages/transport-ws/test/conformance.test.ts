import { transportConformance } from "@ahp/testing";
import { WebSocketTransport } from "@ahp/transport-ws";
import { describe, test } from "vitest";
import { connected, entries } from "./support.js";

describe.each(entries)("the $name entry", ({ connect }) => {
  async function open() {
    const { transport, socket } = await connected(connect);
    return { transport, peer: WebSocketTransport.fromSocket(socket), sever: () => socket.terminate() };
  }
  for (const { rule, run } of transportConformance(open, { timeoutMs: 30_000, binaryFrames: true })) test(rule, run);
});
