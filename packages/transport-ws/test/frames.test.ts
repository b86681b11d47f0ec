import { once } from "node:events";
import { WebSocketTransport } from "@ahp/transport-ws";
import { describe, expect, test } from "vitest";
import { acceptance, connected, entries, record, startRawHost, UNHURRIED_CLOSE } from "./support.js";

const MEBIBYTE = "x".repeat(2 ** 20);

/** Sends to a host that is not reading, until `send` returns a promise. */
function backUp(transport, socket) {
  socket.pause();
  for (let count = 1; count < 200; count++) {
    const flushed = transport.send(MEBIBYTE);
    if (flushed) return { flushed, count };
  }
  throw new Error("send() never reported a backlog.");
}

describe.each(entries)("the $name entry", ({ connect }) => {
  test("delivers text as text and bytes as bytes", async () => {
    const { transport, socket } = await connected(connect, UNHURRIED_CLOSE);
    const { frames, closed } = record(transport);
    socket.on("message", (data, binary) => socket.send(data, { binary }));
    transport.send("é😀");
    transport.send(Uint8Array.of(9, 0, 255, 9).subarray(1, 3));
    transport.close();
    await closed;
    expect(frames[0]).toBe("é😀");
    expect(frames[1]).toBeInstanceOf(Uint8Array);
    expect([...frames[1]]).toEqual([0, 255]);
  });

  test("keeps a frame that shares a packet with the handshake, and closes after it", async () => {
    const [textFrame, closeFrame] = [Buffer.of(0x81, 2, 104, 105), Buffer.of(0x88, 0)];
    const url = await startRawHost((request, socket) =>
      socket.resume().end(Buffer.concat([Buffer.from(acceptance(request)), textFrame, closeFrame])),
    );
    const transport = await connect(url);
    await transport.close();
    const events = [];
    transport.start({ frame: (data) => events.push(data), closed: (error) => events.push({ error }) });
    expect(events).toEqual(["hi", { error: undefined }]);
  });

  test("refuses a second start", async () => {
    const { transport } = await connected(connect);
    record(transport);
    expect(() => transport.start({})).toThrow("started already");
  });

  test("refuses to send an oversized frame, counting bytes, and lives on", async () => {
    const { transport, socket } = await connected(connect, { maxFrameBytes: 9 });
    for (const frame of ["€€€.", new Uint8Array(10)]) {
      expect(() => transport.send(frame)).toThrow(expect.objectContaining({ code: "LimitExceeded" }));
    }
    transport.send("€€€");
    expect(`${(await once(socket, "message"))[0]}`).toBe("€€€");
  });

  test("ends with LimitExceeded at an oversized frame, and delivers nothing past the gap", async () => {
    const { transport, socket } = await connected(connect, { maxFrameBytes: 9 });
    const { frames, closed } = record(transport);
    for (const frame of ["€€€", "€€€.", "later"]) socket.send(frame);
    expect(await closed).toMatchObject({ code: "LimitExceeded", message: expect.stringContaining("maxFrameBytes") });
    await once(socket, "close");
    expect(frames).toEqual(["€€€"]);
  });

  test("ends with LimitExceeded when a frame is too large for the host, even while closing", async () => {
    const { transport } = await connected(connect, UNHURRIED_CLOSE, { maxPayload: 4 });
    const { closed } = record(transport);
    transport.send("12345");
    await transport.close();
    expect(await closed).toMatchObject({ code: "LimitExceeded", message: expect.stringContaining("1009") });
  });

  test("returns a promise only under a backlog, and resolves it when the host reads again", async () => {
    const { transport, socket } = await connected(connect);
    expect(transport.send("{}")).toBeUndefined();
    await once(socket, "message");
    const { flushed, count } = backUp(transport, socket);
    expect(count).toBeGreaterThan(1);
    const order = [];
    const all = [flushed, transport.send(MEBIBYTE)].map((sent, index) => sent.then(() => order.push(index)));
    await new Promise(setImmediate);
    expect(order).toEqual([]);
    socket.resume();
    await Promise.all(all);
    expect(order).toEqual([0, 1]);
    expect(transport.send("{}")).toBeUndefined();
  });

  test("rejects a backlog that a failure strands", async () => {
    const { transport, socket } = await connected(connect, { maxFrameBytes: 2 ** 20 });
    const { flushed } = backUp(transport, socket);
    socket.send(`${MEBIBYTE}!`);
    await expect(flushed).rejects.toMatchObject({ code: "LimitExceeded" });
  });
});

test("on Node, invalid UTF-8 in a text frame arrives as bytes and the connection lives", async () => {
  const { transport, socket } = await connected(WebSocketTransport.connect);
  const { frames, closed } = record(transport);
  socket.send(Buffer.of(0x22, 0xff, 0x22), { binary: false });
  socket.send("next");
  socket.close();
  expect(await closed).toBeUndefined();
  expect(frames).toEqual([Buffer.of(0x22, 0xff, 0x22), "next"]);
});
