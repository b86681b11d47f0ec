import { getEventListeners } from "node:events";
import { AhpClient, AhpError, problem, ROOT_URI } from "@ahp/client";
import { FakeClock } from "@ahp/testing";
import { expect, test } from "vitest";
import { C, retitle, S } from "../support/samples.js";
import { scriptedClient } from "../support/scripted.js";

const problemOf = (promise) =>
  promise.then(
    () => undefined,
    (error) => error.problem,
  );

function manualTransport(overrides) {
  const transport = {
    sent: [],
    start: (receiver) => Object.assign(transport, { receiver }),
    send: (frame) => void transport.sent.push(frame),
    close: async () => {},
    ...overrides,
  };
  return transport;
}

test("a fixed channel is filled in, and an extension's params are left alone", async () => {
  const { client, socket, clock } = scriptedClient();
  const listed = client.request("listSessions", {});
  const custom = client.requestUntyped("x-acme/add", { a: 1 });
  await clock.settle();
  expect(socket.frames.map((frame) => frame.params)).toEqual([{ channel: ROOT_URI }, { a: 1 }]);
  await socket.reply("x-acme/add", 2);
  await socket.reply("listSessions", { items: [] });
  expect([await listed, await custom]).toEqual([{ items: [] }, 2]);
});

test("many requests on one signal leave no listener, timer or stray frame", async () => {
  const { client, socket, clock } = scriptedClient();
  const { signal } = new AbortController();
  const answered = Array.from({ length: 99 }, () => client.ping({ signal }));
  const open = problemOf(client.ping({ signal }));
  await clock.settle();
  expect(getEventListeners(signal, "abort")).toHaveLength(1);
  for (const { id } of socket.frames.slice(0, 99)) socket.send({ id, result: null });
  await Promise.all(answered);
  await client.close();
  expect(await open).toMatchObject({ code: "RuntimeHostUnavailable", sent: true });
  expect(getEventListeners(signal, "abort")).toEqual([]);
  expect(clock.pendingTimers).toBe(0);

  const next = scriptedClient({ clock });
  await clock.advance(120_000);
  expect([socket.frames.length, next.socket.frames.length]).toEqual([100, 0]);
});

test("a request times out or is cancelled, and its late reply is no fault", async () => {
  const { client, socket, clock, problems } = scriptedClient({ requestTimeoutMs: 1000 });
  const controller = new AbortController();
  const slow = problemOf(client.ping());
  const aborted = problemOf(client.ping({ signal: controller.signal }));
  controller.abort();
  const neverSent = problemOf(client.ping({ signal: controller.signal }));
  await clock.advance(1000);
  expect(await slow).toMatchObject({ code: "Timeout", sent: true });
  expect(await aborted).toMatchObject({ code: "Cancelled", sent: true });
  expect(await neverSent).toMatchObject({ code: "Cancelled", sent: false });
  expect(socket.frames).toHaveLength(2);
  await socket.reply("ping", null);
  expect(problems).toEqual([]);
});

test.each([
  [-32602, "ValidationFailed"],
  [-32601, "OrchestrationUnavailable"],
  [-32001, "NotFound"],
  [-32002, "ProviderUnavailable"],
  [-32003, "Conflict"],
  [-32007, "ProviderAuthenticationRequired"],
  [-32009, "PolicyRejected"],
  [-32011, "Conflict"],
  [-32099, "HostError"],
])("error %i is %s, and keeps the host's code and data", async (code, name) => {
  const { client, socket, clock } = scriptedClient();
  const refused = problemOf(client.ping());
  await clock.settle();
  await socket.refuse("ping", code, { why: 1 });
  expect(JSON.parse(JSON.stringify(await refused))).toMatchObject({ code: name, rpc: { code, data: { why: 1 } } });
});

test("a token that the host quotes back reaches no problem", async () => {
  const { client, socket, clock } = scriptedClient();
  const refused = problemOf(client.request("authenticate", { resource: "r", token: "s3cret" }));
  await clock.settle();
  await socket.send({ id: 1, error: { code: -32007, message: "bad s3cret", data: { got: ["s3cret"] } } });
  expect(await refused).toMatchObject({ detail: expect.stringContaining("bad ***") });
  expect(JSON.stringify(await refused)).not.toContain("s3cret");
});

test("a transport that fails during a read settles every request", async () => {
  const { client, socket } = scriptedClient();
  const calls = [client.ping(), client.ping()].map(problemOf);
  socket.end.abort(new Error("reset"));
  for (const call of calls) expect(await call).toMatchObject({ code: "RuntimeHostUnavailable", sent: true });
  expect((await client.closed).detail).toContain("reset");
  expect(await problemOf(client.ping())).toMatchObject({ code: "RuntimeHostUnavailable", sent: false });
});

test.each([
  ["rejects", () => Promise.reject(new Error("broken pipe"))],
  [
    "throws",
    () => {
      throw new Error("broken pipe");
    },
  ],
])("a send that %s ends the connection and settles every request", async (_, send) => {
  const clock = new FakeClock();
  const client = AhpClient.connect(manualTransport({ send }), { clock });
  for (const call of [client.ping(), client.ping()].map(problemOf))
    expect((await call).detail).toContain("broken pipe");
  await client.close();
  expect(clock.pendingTimers).toBe(0);
});

test("a transport that answers from inside send works", async () => {
  const transport = manualTransport({
    send: (frame) => transport.receiver.frame(JSON.stringify({ id: JSON.parse(frame).id, result: "pong" })),
  });
  await using client = AhpClient.connect(transport);
  await Promise.resolve();
  expect(await client.requestUntyped("x-ping")).toBe("pong");
});

test("close is idempotent and bounded, even if the transport never closes", async () => {
  const clock = new FakeClock();
  const client = AhpClient.connect(manualTransport({ close: () => new Promise(() => {}) }), { clock });
  const closing = [client.close(), client.close()];
  await clock.advance(2000);
  await Promise.all(closing);
  expect([client.isOpen, clock.pendingTimers]).toEqual([false, 0]);
});

test.each([{ maxUnsentFrames: 2 }, { maxUnsentBytes: 300 }])(
  "the send queue is bounded by %o, and drains",
  async (limit) => {
    const flushes = [];
    const transport = manualTransport({ send: () => new Promise((resolve) => flushes.push(resolve)) });
    await using client = AhpClient.connect(transport, limit);
    client.dispatch("s", { type: "session/ready" });
    client.dispatch("s", { type: "session/ready" });
    expect(await problemOf(client.ping())).toMatchObject({ code: "LimitExceeded", sent: false });
    for (const flush of flushes) flush();
    await Promise.resolve();
    client.dispatch(S, retitle("x"));
    expect(flushes).toHaveLength(3);
  },
);

test("the frame limit counts bytes, both ways", async () => {
  const { client, socket, clock } = scriptedClient({ maxFrameBytes: 300 });
  expect(() => client.dispatch(S, retitle("€".repeat(100)))).toThrow(/maxFrameBytes/);
  client.dispatch(S, retitle("e".repeat(100)));
  await clock.settle();
  expect(socket.frames).toHaveLength(1);
  await socket.action(C, 1, retitle("€".repeat(100)));
  expect(await client.closed).toMatchObject({ code: "LimitExceeded" });
});

test("params that are not JSON, and options that make no sense, are named", async () => {
  const { client } = scriptedClient();
  expect(await problemOf(client.requestUntyped("x", { n: 1n }))).toMatchObject({
    code: "ValidationFailed",
    sent: false,
  });
  expect(() => AhpClient.connect(manualTransport(), { requestTimeoutMs: -1 })).toThrow(/requestTimeoutMs/);
  expect(await problemOf(client.ping({ timeoutMs: -1 }))).toMatchObject({ code: "ValidationFailed", sent: false });
});

test("clientSeq counts from 1, and moves past one that is given", () => {
  const { client } = scriptedClient();
  const next = (options) => client.dispatch(S, retitle("x"), options);
  expect([next(), next({ clientSeq: 10 }), next()]).toEqual([1, 10, 11]);
});

test("the host's requests are answered whatever their id, and ours is undisturbed", async () => {
  const { client, socket, clock } = scriptedClient();
  client.onRequest("resourceRead", ({ uri }) => ({ data: uri, encoding: "utf-8" }));
  client.onRequest("resourceMkdir", () => {});
  const ours = client.request("listSessions", {});
  await socket.send({ id: 1, method: "resourceRead", params: { uri: "file:///a" } });
  await socket.send({ id: "x", method: "resourceMkdir" });
  await socket.send({ id: 3, method: "nope" });
  await socket.reply("listSessions", { items: [] });
  await clock.settle();
  expect(socket.frames.slice(1)).toMatchObject([
    { id: 1, result: { data: "file:///a" } },
    { id: "x", result: null },
    { id: 3, error: { code: -32601 } },
  ]);
  expect(await ours).toEqual({ items: [] });
});

test("a handler's failure is answered with the code that fits", async () => {
  const { client, socket, problems } = scriptedClient();
  const remove = client.onOtherRequest((method) => {
    if (method === "own") throw new AhpError(problem("Conflict", "Exists.", { rpc: { code: -32010 } }));
    if (method === "denied") throw new AhpError(problem("PolicyRejected", "No."));
    if (method === "unencodable") return 1n;
    throw new Error("bug");
  });
  for (const method of ["own", "denied", "unencodable", "bug"]) await socket.send({ id: method, method });
  remove();
  await socket.send({ id: 9, method: "own" });
  expect(socket.frames.map((frame) => frame.error.code)).toEqual([-32010, -32009, -32603, -32603, -32601]);
  expect(problems).toHaveLength(2);
});

test("a handler's signal aborts when the connection ends", async () => {
  const { client, socket } = scriptedClient();
  let seen: AbortSignal;
  client.onOtherRequest((_method, _params, { signal }) => {
    seen = signal;
    return new Promise(() => {});
  });
  await socket.send({ id: 1, method: "slow" });
  expect(seen.aborted).toBe(false);
  await socket.cut();
  expect(seen.aborted).toBe(true);
});
