import { once } from "node:events";
import { FakeClock } from "@ahp/testing";
import { WebSocketTransport } from "@ahp/transport-ws";
import { expect, test, vi } from "vitest";
import * as browser from "../src/index.js";
import { acceptance, connected, numbered, receivedBy, startRawHost, UNHURRIED_CLOSE } from "./support.js";

const { connect } = WebSocketTransport;
const LARGE = "é😀x".repeat(600_000);

/** Starts the transport. `events` fills with its frames, and with the word "progress". */
function watch(transport) {
  const events = [];
  let wake = () => {};
  const note = (event) => wake(events.push(event));
  transport.start({ frame: note, progress: () => note("progress"), closed() {} });
  const nextEvent = () =>
    new Promise((resolve) => {
      wake = resolve;
    });
  return { events, nextEvent };
}

test("each part of an incoming frame is progress, until the one that completes it", async () => {
  let host: unknown;
  const url = await startRawHost((request, socket) => {
    host = socket;
    socket.write(acceptance(request));
  });
  const { events, nextEvent } = watch(await connect(url));
  for (const bytes of [[0x81, 3, 97], [98], [99]]) {
    host.write(Buffer.from(bytes));
    await nextEvent();
  }
  expect(events).toEqual(["progress", "progress", "abc"]);
});

test("a gateway's pings and pongs are no progress, and neither are small frames either way", async () => {
  const { transport, socket } = await connected(connect);
  const { events, nextEvent } = watch(transport);
  socket.pong("65536");
  socket.ping("are you there?");
  await once(socket, "pong");
  transport.send("ping");
  await once(socket, "message");
  socket.send("last");
  await nextEvent();
  expect(events).toEqual(["last"]);
});

test("a frame that the system's buffers swallow whole shows progress only as the host reads it", async () => {
  const { transport, socket } = await connected(connect);
  const { events, nextEvent } = watch(transport);
  socket.pause();
  transport.send("x".repeat(200_000));
  socket.send("not reading");
  await nextEvent();
  expect(events).toEqual(["not reading"]);
  socket.resume();
  await nextEvent();
  expect(events).toContain("progress");
});

test("large frames arrive whole and of their kind, wherever a fragment ends", async () => {
  const { transport, socket } = await connected(connect, UNHURRIED_CLOSE);
  const received = [];
  socket.on("message", (data, isBinary) => received.push([isBinary, `${data}` === LARGE]));
  const bytes = Buffer.from(LARGE);
  transport.send(LARGE);
  transport.send(bytes);
  bytes.fill(0);
  await Promise.all([transport.close(), once(socket, "close")]);
  expect(received).toEqual([
    [false, true],
    [true, true],
  ]);
});

test("a host that answers no pings gets every frame, and fewer pings than would make ws cut the connection", async () => {
  const { transport, socket } = await connected(connect, UNHURRIED_CLOSE, { autoPong: false });
  let pings = 0;
  socket.on("ping", () => pings++);
  const received = receivedBy(socket);
  const sent = numbered(600, 100_000);
  await Promise.all([...sent.map(transport.send), transport.close()]);
  expect((await received).map((frame) => frame.trim())).toEqual(sent.map((frame) => frame.trim()));
  expect(pings).toBe(48);
});

/** An open standard socket, whose buffer the test drains. */
const fakeSocket = (fields) => ({
  readyState: 1,
  addEventListener() {},
  send(data) {
    this.bufferedAmount += data.length;
  },
  ...fields,
});

test("in a browser, a backlog that shrinks is progress; a stalled one, or a small frame that leaves, is not", async () => {
  const clock = new FakeClock();
  const socket = fakeSocket({ bufferedAmount: 0 });
  const transport = browser.WebSocketTransport.fromSocket(socket, { clock });
  const { events } = watch(transport);
  const drainTo = async (bytes) => {
    socket.bufferedAmount = bytes;
    await clock.advance(1_000);
    return events.splice(0);
  };
  transport.send("ping");
  expect(await drainTo(0)).toEqual([]);
  transport.send("x".repeat(500_000));
  expect(await drainTo(500_000)).toEqual([]);
  expect(await drainTo(400_000)).toEqual(["progress"]);
  transport.send("ping");
  expect(await drainTo(400_004)).toEqual([]);
  expect(await drainTo(0)).toEqual(["progress"]);
  expect(clock.pendingTimers).toBe(0);
});

test("a socket with no bufferedAmount never has a backlog", () => {
  const clock = new FakeClock();
  const send = vi.fn();
  const transport = browser.WebSocketTransport.fromSocket(fakeSocket({ send }), { clock });
  const promises = numbered(12_000, 200).map(transport.send).filter(Boolean);
  expect({ promises, sent: send.mock.calls.length, timers: clock.pendingTimers }).toEqual({
    promises: [],
    sent: 12_000,
    timers: 0,
  });
});
