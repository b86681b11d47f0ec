import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:https";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { FakeClock } from "@ahp/testing";
import { WebSocketTransport } from "@ahp/transport-ws";
import { afterAll, describe, expect, onTestFinished, test } from "vitest";
import { WebSocket } from "ws";
import {
  connected,
  failureOf,
  hostUrl,
  numbered,
  receivedBy,
  StandardSocket,
  selfSigned,
  startHost,
  startRawHost,
  UNHURRIED_CLOSE,
} from "./support.js";

const { connect } = WebSocketTransport;
const folder = mkdtempSync(join(tmpdir(), "ahp-ws-"));
afterAll(() => rmSync(folder, { recursive: true }));

test.each([{}, { WebSocket }])("headers reach the host (%#)", async (options) => {
  const { request } = await connected(connect, { headers: { "X-Tenant": "blue" }, ...options });
  expect(request.headers["x-tenant"]).toBe("blue");
});

test.each([Headers, Map])("headers in a collection are refused, not dropped (%#)", async (Collection) => {
  const error = await failureOf(connect(await hostUrl(), { headers: new Collection([["X-Tenant", "blue"]]) }));
  expect(error).toMatchObject({ code: "ValidationFailed", message: expect.stringContaining("plain object") });
});

test("a standard constructor is used as in a browser", async () => {
  const { transport, socket } = await connected(connect, { WebSocket: StandardSocket });
  transport.send("hi");
  expect(`${(await once(socket, "message"))[0]}`).toBe("hi");
  const failed = connect(await hostUrl(), { WebSocket: StandardSocket, headers: { a: "b" } });
  await expect(failed).rejects.toMatchObject({ code: "ValidationFailed" });
});

test.each([
  [401, "PolicyRejected"],
  [403, "PolicyRejected"],
  [302, "RuntimeHostUnavailable"],
  [404, "RuntimeHostUnavailable"],
  [503, "RuntimeHostUnavailable"],
])("HTTP %i at the upgrade is %s, and the connection is dropped", async (status, code) => {
  const clock = new FakeClock();
  const dropped = [];
  const url = await startRawHost((_request, socket) => {
    dropped.push(once(socket.resume(), "end"));
    socket.write(`HTTP/1.1 ${status} No\r\nLocation: /elsewhere\r\nContent-Length: 0\r\n\r\n`);
  });
  await expect(connect(url, { clock })).rejects.toMatchObject({ code, message: expect.stringContaining(`${status}`) });
  await dropped[0];
  expect(clock.pendingTimers).toBe(0);
});

test("a network error is named", async () => {
  const server = createServer();
  const { url } = await startHost({ server });
  await once(server.close(), "close");
  expect(await failureOf(connect(url))).toMatchObject({
    code: "RuntimeHostUnavailable",
    message: expect.stringContaining("ECONNREFUSED"),
    cause: { code: "ECONNREFUSED" },
  });
});

describe("ws+unix://", () => {
  test.each([
    ["plain.sock", "", "/?tkn=a%3Ab"],
    ["with space.sock", "?v=1", "/?v=1&tkn=a%3Ab"],
    ["path.sock", ":/a:b?v=1", "/a:b?v=1&tkn=a%3Ab"],
  ])("reaches %s with %j and a token", async (name, suffix, expected) => {
    const path = join(folder, name);
    const host = await startHost({ path });
    const [{ request }] = await Promise.all([host.accepted(), connect(`ws+unix://${path}${suffix}`, { token: "a:b" })]);
    expect(request.url).toBe(expected);
  });

  test("reaches a named pipe", async () => {
    // Elsewhere than on Windows, this is the name of a socket in the current folder.
    const path = `\\\\.\\pipe\\ahp-test-${process.pid}`;
    const before = process.cwd();
    process.chdir(folder);
    onTestFinished(() => process.chdir(before));
    const host = await startHost({ path });
    const [{ request }] = await Promise.all([host.accepted(), connect(`ws+unix:${path}`, { token: "t" })]);
    expect(request.url).toBe("/?tkn=t");
  });

  test("gives a constructor that ignores createConnection no TCP address to fall back on", async () => {
    const path = join(folder, "ignored.sock");
    class Ignoring extends WebSocket {
      constructor(address) {
        if (!`${address}`.startsWith(`ws+unix://${path}`)) throw new Error("Not the socket's address.");
        super(address);
      }
    }
    const host = await startHost({ path });
    const [{ request }] = await Promise.all([
      host.accepted(),
      connect(`ws+unix://${path}`, { token: "t", WebSocket: Ignoring }),
    ]);
    expect(request.url).toBe("/?tkn=t");
  });

  test("names a missing socket", async () => {
    const path = join(folder, "absent.sock");
    await expect(connect(`ws+unix://${path}`)).rejects.toThrow(`ENOENT ${path}`);
  });

  test("refuses a relative path", async () => {
    await expect(connect(`ws+unix://relative${folder}/host.sock`)).rejects.toThrow("three slashes");
  });
});

describe("wss://", () => {
  test("refuses an unknown certificate, and accepts it once it is trusted", async () => {
    const identity = selfSigned("host");
    const { port } = await startHost({ server: createServer(identity) });
    const url = `wss://127.0.0.1:${port}`;
    expect(await failureOf(connect(url))).toMatchObject({
      code: "RuntimeHostUnavailable",
      message: expect.stringContaining("SELF_SIGNED_CERT"),
    });
    await (await connect(url, { tls: { ca: identity.cert } })).close();
  });

  test("carries the frames of one tick in order, before the close", async () => {
    const identity = selfSigned("host");
    const host = await startHost({ server: createServer(identity) });
    const [{ socket }, transport] = await Promise.all([
      host.accepted(),
      connect(`wss://127.0.0.1:${host.port}`, { tls: { ca: identity.cert }, ...UNHURRIED_CLOSE }),
    ]);
    const sent = numbered(2_000, 1_000);
    const received = receivedBy(socket);
    await Promise.all([...sent.map(transport.send), transport.close()]);
    expect(await received).toEqual(sent);
  });

  test("names the error, on one line, when the host speaks no TLS", async () => {
    const { message } = await failureOf(connect((await hostUrl()).replace("ws:", "wss:")));
    expect(message).toMatch(/^The WebSocket failed: .*SSL.*\.$/);
  });

  test("presents a client certificate", async () => {
    const [identity, client] = [selfSigned("host"), selfSigned("client")];
    const host = await startHost({ server: createServer({ ...identity, ca: client.cert, requestCert: true }) });
    const [{ request }] = await Promise.all([
      host.accepted(),
      connect(`wss://127.0.0.1:${host.port}`, { tls: { ca: identity.cert, ...client } }),
    ]);
    expect(request.socket.getPeerCertificate().subject.CN).toBe("client");
  });
});
