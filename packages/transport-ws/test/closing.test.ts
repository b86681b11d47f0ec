import { execFile } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { FakeClock } from "@ahp/testing";
import { WebSocketTransport } from "@ahp/transport-ws";
import { describe, expect, test } from "vitest";
import { acceptance, connected, entries, record, startRawHost } from "./support.js";

const deafHost = () => startRawHost((request, socket) => socket.write(acceptance(request)));

describe.each(entries)("the $name entry", ({ name, connect }) => {
  test("closes with code 1000, and leaves no timer however often it is closed", async () => {
    const clock = new FakeClock();
    const { transport, socket } = await connected(connect, { clock });
    const { closed } = record(transport);
    const [[code]] = await Promise.all([once(socket, "close"), transport.close(), transport.close()]);
    await transport.close();
    expect([code, await closed, clock.pendingTimers]).toEqual([1000, undefined, 0]);
  });

  test("sets no timer when closed after the host has gone", async () => {
    const clock = new FakeClock();
    const { transport, socket } = await connected(connect, { clock });
    socket.terminate();
    expect(await record(transport).closed).toMatchObject({ code: "RuntimeHostUnavailable" });
    await transport.close();
    expect(clock.pendingTimers).toBe(0);
  });

  test("names the code of an abnormal close, and on Node its reason", async () => {
    const { transport, socket } = await connected(connect);
    socket.close(1011, "out of memory\n");
    expect(await record(transport).closed).toMatchObject({
      code: "RuntimeHostUnavailable",
      message: `The WebSocket closed with code 1011${name === "Node" ? ': "out of memory\\n"' : ""}.`,
    });
  });

  test("stops waiting after two seconds for a peer that never answers the closing handshake", async () => {
    const clock = new FakeClock();
    const transport = await connect(await deafHost(), { clock });
    const { closed } = record(transport);
    let isClosed = false;
    transport.close().then(() => {
      isClosed = true;
    });
    await clock.advance(1_999);
    expect(isClosed).toBe(false);
    await clock.advance(1);
    expect([isClosed, await closed]).toEqual([true, undefined]);
  });
});

test("on Node, a host that begins to close and never finishes is cut off", async () => {
  const url = await startRawHost((request, socket) => {
    socket.write(acceptance(request));
    socket.write(Buffer.of(0x88, 0));
  });
  expect(await record(await WebSocketTransport.connect(url, { closeTimeoutMs: 20 })).closed).toBeUndefined();
}, 20_000);

test("a process with no global WebSocket connects, and exits by itself though the peer never answers", async () => {
  const script = `
    delete globalThis.WebSocket;
    const { WebSocketTransport } = await import("./packages/transport-ws/src/node/index.ts");
    const transport = await WebSocketTransport.connect(process.argv[1], { closeTimeoutMs: 20 });
    await transport.close();
    console.log("closed");`;
  const { stdout } = await promisify(execFile)(
    process.execPath,
    ["--import=tsx", "--input-type=module", "--eval", script, await deafHost()],
    { cwd: fileURLToPath(new URL("../../..", import.meta.url)), timeout: 25_000 },
  );
  expect(stdout).toBe("closed\n");
});
