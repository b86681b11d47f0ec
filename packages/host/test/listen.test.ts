import { once } from "node:events";
import { mkdtempSync, rmSync, statSync } from "node:fs";
import { createServer } from "node:http";
import { createConnection } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { unwrap } from "@ahp/abstractions";
import { connect, createSession } from "@ahp/client";
import { createHost } from "@ahp/host";
import { listen } from "@ahp/host/node";
import { webSocket } from "@ahp/transport-ws";
import { expect, onTestFinished, test } from "vitest";
import { WebSocket } from "ws";
import { deferred, echo, RawClient } from "./support.js";

async function serving(options, { run = echo, ...hostOptions } = {}) {
  const host = createHost({ agents: [{ provider: "helper", run }], ...hostOptions });
  onTestFinished(host.close);
  const listener = await listen(host, options);
  onTestFinished(listener.close);
  return { host, listener, url: listener.url };
}

/** The HTTP status with which an upgrade is answered. */
function statusOf(url: string, headers = {}) {
  return new Promise((resolve, reject) => {
    const ws = new WebSocket(url, { headers });
    ws.on("error", reject).on("unexpected-response", (request, { statusCode }) => {
      resolve(statusCode);
      request.destroy();
    });
    ws.on("open", () => {
      resolve(101);
      ws.close();
    });
  });
}

async function rawOver(url: string) {
  const ws = new WebSocket(url);
  onTestFinished(() => ws.terminate());
  await once(ws, "open");
  const transport = {
    start: ({ frame, closed }) => ws.on("message", (data) => frame(data.toString())).on("close", () => closed()),
    send: (data) => ws.send(data),
  };
  const client = new RawClient(transport, async () => {});
  await client.initialize();
  return { client, ws };
}

test("our client completes a turn over a WebSocket on loopback", async () => {
  const { url } = await serving({ token: "s3cret" });
  expect(url).toMatch(/^ws:\/\/127\.0\.0\.1:\d+$/);
  await using client = connect({ transport: webSocket(`${url}?tkn=s3cret`) });
  const session = unwrap(await createSession(client));
  expect(unwrap(await session.chat.send("héllo 🌍").wait()).text).toBe("You said: héllo 🌍");
});

test.each([
  [{}, /exactly one of token/],
  [{ token: undefined }, /exactly one of token/],
  [{ token: "" }, /must not be empty/],
  [{ authenticate: null }, /authenticate: must be a function/],
  [{ token: "a", anonymous: true }, /exactly one of token/],
  [{ token: "a", host: "localhost" }, /no such option/],
  [{ token: "a", hostname: "" }, /must not be empty/],
  [{ token: "a", port: "80a" }, /whole number/],
  [{ token: "a", allowedOrigins: "http://a.test" }, /must be an array/],
  [{ token: "a", port: 0, socketPath: "a.sock" }, /only one of/],
])("listening with %j is refused", async (options, message) => {
  await expect(serving(options)).rejects.toThrow(message);
});

test("a token is needed, in the query or in a header, and a page needs its origin listed too", async () => {
  const { url } = await serving({ token: "s3cret", allowedOrigins: ["http://app.test"] });
  expect({
    none: await statusOf(url),
    wrong: await statusOf(`${url}?tkn=s3cre`),
    query: await statusOf(`${url}?tkn=s3cret`),
    header: await statusOf(url, { authorization: "Bearer s3cret" }),
    otherPage: await statusOf(`${url}?tkn=s3cret`, { origin: "http://other.test" }),
    listedPage: await statusOf(`${url}?tkn=s3cret`, { origin: "http://app.test" }),
    listedPageAlone: await statusOf(url, { origin: "http://app.test" }),
  }).toEqual({ none: 401, wrong: 401, query: 101, header: 101, otherPage: 403, listedPage: 101, listedPageAlone: 401 });
});

test("even with anonymous access, no page gets in", async () => {
  const { url } = await serving({ anonymous: true });
  expect([await statusOf(url), await statusOf(url, { origin: "null" })]).toEqual([101, 403]);
});

test("authenticate names the principal, and a refusal, a throw or a hang lets nobody in", async () => {
  const answers = {
    "/ann": async () => "ann",
    "/nobody": () => undefined,
    "/true": () => true,
    "/hang": () => deferred().promise,
  };
  const authenticate = ({ url }) => answers[url]();
  const { url } = await serving({ authenticate }, { run: (turn) => turn.text(turn.principal) });
  const statuses = await Promise.all(["/nobody", "/true", "/throw"].map((path) => statusOf(url + path)));
  expect(statuses).toEqual([401, 401, 503]);
  await using client = connect({ transport: webSocket(`${url}/ann`) });
  expect(
    unwrap(
      await unwrap(await createSession(client))
        .chat.send("Who?")
        .wait(),
    ).text,
  ).toBe("ann");
  const impatient = await serving({ authenticate }, { limits: { handshakeTimeoutMs: 200 } });
  expect(await statusOf(`${impatient.url}/hang`)).toBe(503);
});

test("a socket that sends no request is closed", async () => {
  const { url } = await serving({ token: "a" }, { limits: { handshakeTimeoutMs: 50 } });
  const socket = createConnection(Number(new URL(url).port), "127.0.0.1").resume();
  await once(socket, "close");
  expect(socket.destroyed).toBe(true);
});

test("it shares the app's own server, and leaves it running", async () => {
  const server = createServer((_request, response) => response.end("app"));
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  const { url, listener } = await serving({ server, path: "/ahp", token: "a" });
  expect([await statusOf(`${url}?tkn=a`), await statusOf(`${url}x?tkn=a`)]).toEqual([101, 404]);
  await listener.close();
  expect(await (await fetch(url.replace("ws:", "http:"))).text()).toBe("app");
});

test.skipIf(process.platform === "win32")("a Unix socket is its owner's alone", async () => {
  const folder = mkdtempSync(join(tmpdir(), "ahp-host-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const socketPath = join(folder, "host.sock");
  const { url } = await serving({ socketPath, token: "a" });
  expect({ mode: statSync(socketPath).mode & 0o777, status: await statusOf(`${url}:/?tkn=a`) }).toEqual({
    mode: 0o600,
    status: 101,
  });
});

test("an address in use is a problem with a remedy", async () => {
  const { url } = await serving({ token: "a" });
  const port = Number(new URL(url).port);
  await expect(serving({ token: "a", port })).rejects.toMatchObject({
    code: "Conflict",
    problem: { remedy: expect.any(String) },
  });
});

test("a frame over the limit closes the socket with 1009", async () => {
  const dropped = deferred();
  const { url } = await serving({ anonymous: true }, { limits: { maxFrameBytes: 1_000 }, onProblem: dropped.resolve });
  const { ws } = await rawOver(url);
  ws.send("x".repeat(1_001));
  expect((await once(ws, "close"))[0]).toBe(1009);
  expect((await dropped.promise).detail).toMatch(/maxFrameBytes/);
});

test("a client that sends faster than it is served is slowed, not dropped", async () => {
  const { url } = await serving({ anonymous: true });
  const { client } = await rawOver(url);
  const answers = await Promise.all(Array.from({ length: 6_000 }, () => client.call("listSessions")));
  expect(answers.filter(({ result }) => result)).toHaveLength(6_000);
});

test("a socket that has stopped reading is dropped, while another client gets the whole reply", async () => {
  const problems = [];
  const run = async (turn) => {
    for (let count = 0; count < 2_000; count++) await turn.text("x".repeat(10_000));
  };
  const limits = { maxUnsentBytes: 2_000_000 };
  const { url } = await serving({ anonymous: true }, { run, limits, onProblem: (one) => problems.push(one) });
  await using client = connect({ transport: webSocket(url) });
  const { chat } = unwrap(await createSession(client));
  const stalled = await rawOver(url);
  await stalled.client.subscribe(chat.uri);
  stalled.ws.pause();
  expect(unwrap(await chat.send("Go").wait()).text).toHaveLength(20_000_000);
  expect(problems.map(({ detail }) => detail)).toEqual([expect.stringMatching(/maxUnsentBytes/)]);
});
