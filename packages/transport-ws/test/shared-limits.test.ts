import { connect, readBytes, unwrap, writeText } from "@ahp/client";
import { FakeClock, TestHost } from "@ahp/testing";
import { serveWebSocket } from "@ahp/testing/node";
import { webSocket } from "@ahp/transport-ws";
import { describe, expect, onTestFinished, test } from "vitest";

const FILE = "file:///workspace/file";

describe.each([
  ["the client", (limits) => ({ client: limits })],
  ["the transport", (limits) => ({ transport: limits })],
])("a limit that is set only on %s holds for both", (_, place) => {
  /** Connects with these limits. Opening the socket takes `openMs` of a fake clock. */
  async function connectWith(limits, openMs = 0) {
    const clock = new FakeClock();
    const server = new TestHost({ clock });
    const served = await serveWebSocket(server);
    const { client, transport } = place(limits);
    const token = () => new Promise((resolve) => clock.setTimer(openMs, () => resolve("t")));
    const host = connect({
      transport: webSocket(served.url, { clock, token, ...transport }),
      clock,
      reconnect: false,
      ...client,
    });
    onTestFinished(() => host.close().then(served.close));
    const ready = host.ready();
    await clock.advance(openMs);
    return { server, host, ready: await ready };
  }

  test.each([
    [60_000, 59_000],
    [0, 86_400_000],
    [Infinity, 86_400_000],
  ])("an openTimeoutMs of %d allows %d ms", async (openTimeoutMs, openMs) => {
    expect((await connectWith({ openTimeoutMs }, openMs)).ready).toMatchObject({ ok: true });
  });

  test("an openTimeoutMs of 60000 allows no more", async () => {
    const { ready } = await connectWith({ openTimeoutMs: 60_000 }, 61_000);
    expect(ready.problem.detail).toContain("60000 ms");
  });

  test("a frame over maxFrameBytes fails its call, and not the connection", async () => {
    const { host } = await connectWith({ maxFrameBytes: 50_000 });
    expect(await writeText(host, FILE, "x".repeat(60_000))).toMatchObject({
      problem: { code: "LimitExceeded", sent: false },
    });
    unwrap(await writeText(host, FILE, "x"));
  });

  test("an incoming frame over maxFrameBytes is refused", async () => {
    const { host, server } = await connectWith({ maxFrameBytes: 50_000 });
    server.writeFile(FILE, "x".repeat(60_000));
    expect(await readBytes(host, FILE)).toMatchObject({ problem: { code: "LimitExceeded" } });
  });
});
