import { once } from "node:events";
import { TestHost } from "@ahp/testing";
import { serveWebSocket } from "@ahp/testing/node";
import { expect, onTestFinished, test } from "vitest";
import { WebSocket } from "ws";

async function serve(options) {
  const host = new TestHost();
  const server = await serveWebSocket(host, options);
  onTestFinished(() => server.close());
  const open = async (query = "", socketOptions = {}) => {
    const socket = new WebSocket(server.url + query, socketOptions);
    await once(socket, "open");
    return socket;
  };
  return { host, server, open };
}

test("it answers on loopback, and closing it closes its sockets", async () => {
  const { server, open } = await serve();
  expect(server.url).toMatch(/^ws:\/\/127\.0\.0\.1:\d+$/);
  const socket = await open();
  socket.send('{"jsonrpc":"2.0","id":1,"method":"ping"}');
  expect(String((await once(socket, "message"))[0])).toBe('{"jsonrpc":"2.0","id":1,"result":null}');
  const [[code]] = await Promise.all([once(socket, "close"), server.close()]);
  expect(code).toBe(1000);
});

test("a wrong or missing token gets 403", async () => {
  const { open } = await serve({ token: "a&b" });
  await expect(open()).rejects.toThrow("403");
  await expect(open("?tkn=a")).rejects.toThrow("403");
  expect((await open("?tkn=a%26b")).readyState).toBe(WebSocket.OPEN);
});

test("a page may connect only from an allowed origin", async () => {
  const origin = "http://localhost:5173";
  await expect((await serve()).open("", { origin })).rejects.toThrow("403");
  const { open } = await serve({ allowedOrigins: [origin] });
  await expect(open("", { origin: "null" })).rejects.toThrow("403");
  expect((await open("", { origin })).readyState).toBe(WebSocket.OPEN);
});

test("an oversized frame closes the socket with 1009", async () => {
  const socket = await (await serve({ maxFrameBytes: 10 })).open();
  socket.send("x".repeat(11));
  expect((await once(socket, "close"))[0]).toBe(1009);
});

test("going offline cuts sockets abruptly, and refuses new ones with 503", async () => {
  const { host, open } = await serve();
  const socket = await open();
  host.goOffline();
  expect((await once(socket, "close"))[0]).toBe(1006);
  await expect(open()).rejects.toThrow("503");
});

test("a port in use is an error", async () => {
  const { host, server } = await serve();
  await expect(serveWebSocket(host, { port: Number(new URL(server.url).port) })).rejects.toThrow("EADDRINUSE");
});
