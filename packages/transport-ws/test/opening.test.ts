import { getEventListeners, once } from "node:events";
import { createServer } from "node:http";
import { AhpError, problem } from "@ahp/abstractions";
import { FakeClock } from "@ahp/testing";
import { WebSocketTransport, webSocket } from "@ahp/transport-ws";
import { describe, expect, test } from "vitest";
import { WebSocket } from "ws";
import { connected, entries, failureOf, hostUrl, listen, record, startHost, startRawHost } from "./support.js";

const never = new AbortController().signal;

/** A host that takes the upgrade request and says nothing. */
async function muteHost() {
  const server = createServer();
  const upgraded = once(server, "upgrade").then(([, socket]) => socket.resume());
  return { url: `ws://127.0.0.1:${await listen(server)}`, upgraded };
}

describe.each(entries)("the $name entry", ({ connect }) => {
  test("puts the token in the query, escaped, in place of an old one and beside the rest", async () => {
    const host = await startHost();
    const [{ request }] = await Promise.all([
      host.accepted(),
      connect(`${host.url}/agents?v=1&tkn=old`, { token: "a b&c=d#é" }),
    ]);
    const { pathname, searchParams } = new URL(request.url, host.url);
    expect([pathname, ...searchParams]).toEqual(["/agents", ["v", "1"], ["tkn", "a b&c=d#é"]]);
  });

  test.each(["http", "HTTP", " http"])("takes %j for ws", async (scheme) => {
    const host = await startHost();
    const [{ request }] = await Promise.all([host.accepted(), connect(`${scheme}://127.0.0.1:${host.port}/http`)]);
    expect(request.url).toBe("/http");
  });

  test("offers subprotocols", async () => {
    expect((await connected(connect, { protocols: ["ahp"] })).socket.protocol).toBe("ahp");
  });

  test.each(["", "HOST", "ws:/HOST:0", "ftp://HOST", "ws://", "ws://HOST/#x", undefined])(
    "refuses the URL %j",
    async (url) => {
      const error = await failureOf(connect(url?.replace("HOST", new URL(await hostUrl()).host)));
      expect(error.code).toBe("ValidationFailed");
      expect(error.message).toContain("ws://");
    },
  );

  test.each([{ maxFrameBytes: 0 }, { openTimeoutMs: Number.NaN }, { closeTimeoutMs: -1 }])(
    "refuses the option %o by name",
    async (options) => {
      const error = await failureOf(connect(await hostUrl(), options));
      expect(error.code).toBe("ValidationFailed");
      expect(error.message).toContain(Object.keys(options)[0]);
    },
  );

  test("gives up after ten seconds and drops the connection", async () => {
    const clock = new FakeClock();
    const { url, upgraded } = await muteHost();
    const failed = failureOf(connect(url, { clock }));
    const dropped = once(await upgraded, "end");
    await clock.advance(9_999);
    expect(clock.pendingTimers).toBe(1);
    await clock.advance(1);
    expect((await failed).code).toBe("Timeout");
    await dropped;
  });

  test("is cancelled by its signal and drops the connection", async () => {
    const controller = new AbortController();
    const { url, upgraded } = await muteHost();
    const failed = failureOf(connect(url, { signal: controller.signal }));
    const dropped = once(await upgraded, "end");
    controller.abort();
    expect((await failed).code).toBe("Cancelled");
    await dropped;
  });

  test("leaves no timer or listener once open, and outlives its signal", async () => {
    const clock = new FakeClock();
    const controller = new AbortController();
    const { transport, socket } = await connected(connect, { clock, signal: controller.signal });
    expect([clock.pendingTimers, getEventListeners(controller.signal, "abort")]).toEqual([0, []]);
    controller.abort();
    transport.send("still here");
    expect(`${(await once(socket, "message"))[0]}`).toBe("still here");
  });

  test("reports a host that hangs up as unavailable", async () => {
    const url = await startRawHost((_request, socket) => socket.destroy());
    await expect(connect(url)).rejects.toMatchObject({ code: "RuntimeHostUnavailable" });
  });
});

describe("a factory", () => {
  test("reads the URL and the token anew on each attempt", async () => {
    const host = await startHost();
    let attempt = 0;
    const factory = webSocket(() => new URL(`${host.url}/${++attempt}`), { token: async () => `t${attempt}` });
    for (const expected of ["/1?tkn=t1", "/2?tkn=t2"]) {
      const [{ request }] = await Promise.all([host.accepted(), factory(never)]);
      expect(request.url).toBe(expected);
    }
  });

  test("makes no socket for an attempt that is already cancelled", async () => {
    let made = 0;
    class Counted {
      id = ++made;
    }
    const failed = webSocket(await hostUrl(), { WebSocket: Counted })(AbortSignal.abort());
    await expect(failed).rejects.toMatchObject({ code: "Cancelled" });
    expect(made).toBe(0);
  });

  test("times out a token function that never answers", async () => {
    const clock = new FakeClock();
    const failed = failureOf(webSocket(await hostUrl(), { clock, token: () => new Promise(() => {}) })(never));
    await clock.advance(10_000);
    expect((await failed).code).toBe("Timeout");
  });

  test("wraps a token function's failure, unless that is an AhpError", async () => {
    const attempt = async (error) =>
      failureOf(webSocket(await hostUrl(), { token: () => Promise.reject(error) })(never));
    const cause = new Error("offline");
    expect(await attempt(cause)).toMatchObject({ code: "RuntimeHostUnavailable", cause });
    const signedOut = new AhpError(problem("PolicyRejected", "Signed out."));
    expect(await attempt(signedOut)).toBe(signedOut);
  });
});

describe("an existing socket", () => {
  test("is taken over once it is open, and refused before", async () => {
    const host = await startHost();
    const socket = new WebSocket(host.url);
    socket.binaryType = "fragments";
    expect(() => WebSocketTransport.fromSocket(socket)).toThrow("not open");
    const [far] = await Promise.all([host.accepted(), once(socket, "open")]);
    const { frames, closed } = record(WebSocketTransport.fromSocket(socket));
    far.socket.send("text");
    far.socket.send(Uint8Array.of(1));
    far.socket.close();
    expect(await closed).toBeUndefined();
    expect(frames).toEqual(["text", Buffer.of(1)]);
  });
});
