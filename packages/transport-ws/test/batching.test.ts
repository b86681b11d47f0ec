import { once } from "node:events";
import { WebSocketTransport } from "@ahp/transport-ws";
import { expect, test, vi } from "vitest";
import { WebSocket } from "ws";
import { connected, numbered, receivedBy, record, UNHURRIED_CLOSE } from "./support.js";

/** A connection, with the TCP stream under the client's end. */
async function watched(options) {
  let stream: unknown;
  class Watched extends WebSocket {
    constructor(...args) {
      super(...args);
      this.once("upgrade", ({ socket }) => {
        stream = socket;
      });
    }
  }
  const ends = await connected(WebSocketTransport.connect, { WebSocket: Watched, ...UNHURRIED_CLOSE, ...options });
  return { ...ends, stream, received: receivedBy(ends.socket) };
}

test("the frames of one tick share writes, and all arrive in order before the close", async () => {
  const { transport, stream, received } = await watched();
  const writes = vi.spyOn(stream, "_writev");
  const sent = numbered(400, 200);
  for (const frame of sent) expect(transport.send(frame)).toBeUndefined();
  await transport.close();
  expect(await received).toEqual(sent);
  // The first frame, a full batch, and the rest.
  expect(writes).toHaveBeenCalledTimes(3);
});

test("a tick's first frame leaves at once, and the others a microtask later", async () => {
  const { transport, stream } = await watched();
  for (let tick = 0; tick < 2; tick++) {
    transport.send("first");
    expect(stream.writableLength).toBe(0);
    transport.send("second");
    expect(stream.writableLength).toBeGreaterThan(0);
    await Promise.resolve();
    expect(stream.writableLength).toBe(0);
  }
});

test("a burst of small frames keeps leaving while it is sent, so it is not taken for a backlog", async () => {
  const { transport, stream, received } = await watched();
  const sent = numbered(1_300, 4);
  for (const frame of sent) transport.send(frame);
  await Promise.resolve();
  expect(stream.writableLength).toBe(0);
  await transport.close();
  expect(await received).toEqual(sent);
});

test("small frames keep their place among large ones under a backlog", async () => {
  const { transport, socket, received } = await watched();
  socket.pause();
  const sent = [];
  let flushed: unknown;
  while (!flushed) {
    for (const frame of ["x".repeat(2 ** 20), ...numbered(600, 10)]) {
      sent.push(frame);
      flushed = transport.send(frame);
    }
    await new Promise(setImmediate);
  }
  socket.resume();
  await Promise.all([flushed, transport.close()]);
  expect(await received).toEqual(sent);
});

test("bytes that wait in a batch are not changed with the caller's array", async () => {
  const { transport, received } = await watched();
  const bytes = new Uint8Array(1);
  for (const letter of "abc") transport.send(bytes.fill(letter.charCodeAt(0)));
  await transport.close();
  expect(await received).toEqual(["a", "b", "c"]);
});

test.each([
  ["closes", [0x88, 0]],
  ["breaks the protocol", [0x8f, 0]],
  ["sends too much", [0x81, 11, ...Buffer.alloc(11)]],
])("answers to a frame still leave if the host %s in the same packet", async (_, ending) => {
  const { transport, request, received } = await watched({ maxFrameBytes: 10 });
  transport.start({ frame: () => ["a", "b", "c"].map(transport.send), closed() {} });
  request.socket.write(Buffer.of(0x81, 0, ...ending));
  expect(await received).toEqual(["a", "b", "c"]);
});

test("a connection that is cut while a batch waits ends with an error", async () => {
  const { transport, stream, socket } = await watched();
  const { closed } = record(transport);
  for (const frame of "abc") transport.send(frame);
  stream.destroy();
  const [error] = await Promise.all([closed, once(socket, "close")]);
  expect(error).toMatchObject({ code: "RuntimeHostUnavailable" });
});
