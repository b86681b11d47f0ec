import { randomUUID } from "node:crypto";
import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { WebSocketServer } from "ws";
import { stream } from "./reply.js";

const HIGH_WATER_BYTES = 2 ** 20;

/** Bare `ws`: it encodes each delta once, sends it to every client, and waits for one that is far behind. */
export async function serveFloor(): Promise<string> {
  const server = new WebSocketServer({ host: "127.0.0.1", port: 0 });
  let serverSeq = 0;

  function broadcast(channel: string, action: object): Promise<unknown> | undefined {
    const params = { channel, action, serverSeq: ++serverSeq };
    const frame = JSON.stringify({ jsonrpc: "2.0", method: "action", params });
    let drained: Promise<unknown> | undefined;
    for (const client of server.clients) {
      if (client.bufferedAmount < HIGH_WATER_BYTES) client.send(frame);
      else drained = new Promise((resolve) => client.send(frame, resolve));
    }
    return drained;
  }

  server.on("connection", (socket) =>
    socket.on("message", async (data) => {
      const { id, params } = JSON.parse(String(data));
      if (id !== undefined) return socket.send(JSON.stringify({ jsonrpc: "2.0", id, result: {} }));
      const { turnId, message } = params.action;
      const partId = randomUUID();
      await stream(JSON.parse(message.text), (content) =>
        broadcast(params.channel, { type: "chat/delta", turnId, partId, content }),
      );
      broadcast(params.channel, { type: "chat/turnComplete", turnId, duration: 0 });
    }),
  );
  await once(server, "listening");
  return `ws://127.0.0.1:${(server.address() as AddressInfo).port}/`;
}
