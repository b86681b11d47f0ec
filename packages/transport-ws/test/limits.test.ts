import { FakeClock } from "@ahp/testing";
import { describe, expect, test } from "vitest";
import * as browser from "../src/index.js";
import * as node from "../src/node/index.js";
import { acceptance, failureOf, hostUrl, StandardSocket, startRawHost } from "./support.js";

const never = new AbortController().signal;
const A_MONTH_MS = 31 * 86_400_000;

describe.each([
  { name: "Node", webSocket: node.webSocket },
  { name: "browser", webSocket: (url, options) => browser.webSocket(url, { WebSocket: StandardSocket, ...options }) },
])("the $name entry", ({ webSocket }) => {
  test("shows the limits that were set on it, and nothing else", async () => {
    const factory = webSocket(await hostUrl(), {
      token: "t",
      openTimeoutMs: 0,
      maxFrameBytes: 9,
      closeTimeoutMs: undefined,
    });
    const transport = await factory(never, { closeTimeoutMs: 5 });
    expect(factory.limits).toStrictEqual({ openTimeoutMs: 0, maxFrameBytes: 9 });
    expect(transport.limits).toStrictEqual(factory.limits);
  });

  test("takes the client's limit only where it has none of its own", async () => {
    const url = await hostUrl();
    const taken = await webSocket(url, { maxFrameBytes: undefined })(never, { maxFrameBytes: 4 });
    expect(() => taken.send("12345")).toThrow("over 4 bytes");
    const own = await webSocket(url, { maxFrameBytes: 6 })(never, { maxFrameBytes: 4 });
    expect(() => own.send("1234567")).toThrow("over 6 bytes");
  });

  test("waits as long to open as the client does", async () => {
    const clock = new FakeClock();
    const failed = failureOf(webSocket(await startRawHost(() => {}), { clock })(never, { openTimeoutMs: 60_000 }));
    await clock.advance(60_000);
    expect((await failed).message).toContain("within 60000 ms");
  });

  test.each([0, Infinity])("never fires a timeout of %d", async (timeoutMs) => {
    const clock = new FakeClock();
    const deaf = await startRawHost((request, socket) => socket.write(acceptance(request)));
    const slowToken = () => clock.advance(A_MONTH_MS).then(() => "t");
    const factory = webSocket(deaf, { clock, token: slowToken, openTimeoutMs: timeoutMs });
    const transport = await factory(never, { closeTimeoutMs: timeoutMs });
    expect(await Promise.race([transport.close(), clock.advance(A_MONTH_MS).then(() => "waiting")])).toBe("waiting");
  });
});
