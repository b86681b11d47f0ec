import { createServer } from "node:http";
import { createServer as createTlsServer } from "node:https";
import { connect as connectTcp } from "node:net";
import { pipeline } from "node:stream";
import { inspect } from "node:util";
import { WebSocketTransport, webSocket } from "@ahp/transport-ws";
import { HttpsProxyAgent } from "https-proxy-agent";
import { expect, test } from "vitest";
import { failureOf, listen, record, scratchPath, selfSigned, startHost } from "./support.js";

const { connect } = WebSocketTransport;
const never = new AbortController().signal;

/** An HTTP proxy that tunnels to the host's port and to no other. `tunnels` fills with what was asked of it. */
async function startProxy(host, credentials) {
  const tunnels = [];
  const server = createServer().on("connect", ({ url, headers }, client) => {
    tunnels.push(url);
    if (credentials && headers["proxy-authorization"] !== `Basic ${btoa(credentials)}`) {
      return client.end("HTTP/1.1 407 Proxy Authentication Required\r\nContent-Length: 0\r\n\r\n");
    }
    const far = connectTcp(host.port, "127.0.0.1");
    client.write("HTTP/1.1 200 OK\r\n\r\n");
    pipeline(client, far, client, () => far.destroy());
  });
  const port = await listen(server);
  return { tunnels, agent: (user = "") => new HttpsProxyAgent(`http://${user}@127.0.0.1:${port}`) };
}

test.each(["ws", "wss", "https"])("%s:// goes through a proxy, with large frames both ways", async (scheme) => {
  const identity = selfSigned("host");
  const host = await startHost(scheme === "ws" ? {} : { server: createTlsServer(identity) });
  const proxy = await startProxy(host, "me:s3cr3t");
  const options = { agent: proxy.agent("me:s3cr3t"), tls: { ca: identity.cert }, token: "t" };
  const [{ socket, request }, transport] = await Promise.all([
    host.accepted(),
    connect(`${scheme}://127.0.0.1:${host.port}`, options),
  ]);
  socket.on("message", (data) => socket.send(`${data}`, () => socket.close()));
  const { frames, closed } = record(transport);
  transport.send("x".repeat(2_000_000));
  await closed;
  expect({ tunnels: proxy.tunnels, url: request.url, lengths: frames.map(({ length }) => length) }).toEqual({
    tunnels: [`127.0.0.1:${host.port}`],
    url: "/?tkn=t",
    lengths: [2_000_000],
  });
});

test("a proxy that refuses its credentials is named, and they are not", async () => {
  const host = await startHost();
  const proxy = await startProxy(host, "me:right");
  const error = await failureOf(connect(host.url, { agent: proxy.agent("me:s3cr3t") }));
  expect(error.problem).toMatchObject({ code: "PolicyRejected", remedy: "Check the proxy's credentials." });
  expect(inspect(error, { depth: null })).not.toContain("s3cr3t");
});

test("an agent is refused for a Unix socket, and nothing reaches the proxy", async () => {
  const path = scratchPath("host.sock");
  await startHost({ path });
  const proxy = await startProxy(await startHost());
  const error = await failureOf(connect(`ws+unix://${path}`, { agent: proxy.agent(), token: "t" }));
  expect({ code: error.code, tunnels: proxy.tunnels }).toEqual({ code: "ValidationFailed", tunnels: [] });
});

test("headers are read anew on each attempt, and what they gave is kept out of errors", async () => {
  const host = await startHost();
  let attempt = 0;
  const factory = webSocket(host.url, { headers: async () => ({ authorization: `Bearer s3cr3t-${++attempt}` }) });
  for (const expected of ["Bearer s3cr3t-1", "Bearer s3cr3t-2"]) {
    const [{ request, socket }, transport] = await Promise.all([host.accepted(), factory(never)]);
    expect(request.headers.authorization).toBe(expected);
    socket.close(1008, `${expected} has expired`);
    expect((await record(transport).closed).message).not.toContain("s3cr3t");
  }
});

test("a headers function that fails, hangs or gives a collection fails the attempt", async () => {
  const { url } = await startHost();
  const cause = new Error("offline");
  const attempt = (headers, more) => failureOf(connect(url, { headers, ...more }));
  expect(await attempt(() => Promise.reject(cause))).toMatchObject({ code: "RuntimeHostUnavailable", cause });
  expect(await attempt(() => new Promise(() => {}), { openTimeoutMs: 1 })).toMatchObject({ code: "Timeout" });
  expect(await attempt(() => new Headers({ a: "b" }))).toMatchObject({ code: "ValidationFailed" });
});
