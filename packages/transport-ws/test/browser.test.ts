import { Agent } from "node:http";
import { afterEach, expect, test, vi } from "vitest";
import * as browser from "../src/index.js";
import * as node from "../src/node/index.js";
import { connected, failureOf, hostUrl, StandardSocket } from "./support.js";

const { connect } = browser.WebSocketTransport;
afterEach(() => vi.unstubAllGlobals().restoreAllMocks());

test("both entries export the same names", () => {
  expect(Object.keys(browser)).toEqual(Object.keys(node));
  expect(Object.keys(browser.WebSocketTransport)).toEqual(Object.keys(node.WebSocketTransport));
});

test("the platform's WebSocket is the default", async () => {
  vi.stubGlobal("WebSocket", StandardSocket);
  const { request } = await connected((url) => browser.webSocket(url, { token: "t" })(new AbortController().signal));
  expect(request.url).toBe("/?tkn=t");
});

test("it needs neither URL.canParse nor Blob", async () => {
  vi.spyOn(URL, "canParse").mockImplementation(() => expect.unreachable());
  const { transport } = await connected(connect, { WebSocket: StandardSocket, maxFrameBytes: 5 });
  vi.stubGlobal("Blob", undefined);
  expect(() => transport.send("€€")).toThrow("over 5 bytes");
});

test("with no global WebSocket, the error names the remedy and the remedy works", async () => {
  vi.stubGlobal("WebSocket", undefined);
  const error = await failureOf(connect(await hostUrl()));
  expect(error).toMatchObject({ code: "ValidationFailed", message: expect.stringContaining("WebSocket option") });
  await (await connected(connect, { WebSocket: StandardSocket })).transport.close();
});

test.each([
  ["headers", "ws:", { headers: { a: "b" } }],
  ["headers", "ws:", { headers: () => ({ a: "b" }) }],
  ["headers", "ws:", { headers: new Headers({ a: "b" }) }],
  ["agent", "ws:", { agent: new Agent() }],
  ["tls", "wss:", { tls: { ca: "pem" } }],
  ["ws+unix", "ws+unix:", {}],
])("%s is refused, not ignored", async (name, scheme, options) => {
  const url = (await hostUrl()).replace("ws:", scheme);
  const error = await failureOf(connect(url, { WebSocket: StandardSocket, ...options }));
  expect(error).toMatchObject({ code: "ValidationFailed", message: expect.stringContaining(name) });
});

test("a bad URL's error suggests only the schemes that work there", async () => {
  const inBrowser = await failureOf(connect("no URL"));
  const onNode = await failureOf(node.WebSocketTransport.connect("no URL"));
  expect(inBrowser.message).toBe("The URL must be ws:// or wss://, with no #fragment.");
  expect(onNode.message).toContain("ws+unix://");
});
