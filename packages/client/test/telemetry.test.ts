import { readFileSync } from "node:fs";
import { createSession, ROOT_URI, unwrap } from "@ahp/client";
import { context, metrics, SpanKind, SpanStatusCode, trace } from "@opentelemetry/api";
import { AsyncLocalStorageContextManager } from "@opentelemetry/context-async-hooks";
import { afterEach, expect, test } from "vitest";
import { onTestHost } from "./support/real.js";
import { C, delta, mine, retitle, S, sessionState, streamingChat } from "./support/samples.js";
import { greetedHost, scriptedClient } from "./support/scripted.js";
import { recorder } from "./support/telemetry.js";

afterEach(() => {
  for (const api of [context, metrics, trace]) api.disable();
});

test("each request has a client span and a duration, by outcome, and none stays in flight", async () => {
  const { providers, spans, values } = recorder();
  const { client, socket, clock } = scriptedClient({ ...providers, requestTimeoutMs: 100 });
  const controller = new AbortController();
  const calls = [
    client.request("listSessions", {}),
    client.request("resourceRead", { uri: "file:///a" }),
    client.request("resourceList", { uri: "file:///" }, controller),
    client.ping(),
    client.request("resourceMkdir", { uri: "file:///b" }, { timeoutMs: 0 }),
  ];
  const settled = Promise.allSettled(calls);
  await clock.advance(10);
  expect(await values("requests.in_flight")).toEqual({ all: 5 });
  await socket.reply("listSessions", { items: [] });
  await socket.refuse("resourceRead", -32008);
  controller.abort();
  await clock.advance(90);
  await client.close();
  await settled;

  expect(spans().map(({ name, attributes, status }) => [name, attributes["ahp.outcome"], status.code])).toEqual([
    ["ahp.request listSessions", "ok", SpanStatusCode.UNSET],
    ["ahp.request resourceRead", "error", SpanStatusCode.ERROR],
    ["ahp.request resourceList", "cancelled", SpanStatusCode.UNSET],
    ["ahp.request ping", "timeout", SpanStatusCode.ERROR],
    ["ahp.request resourceMkdir", "error", SpanStatusCode.ERROR],
  ]);
  const errors = spans().map(({ attributes }) => ({
    type: attributes["error.type"],
    code: attributes["rpc.response.status_code"],
  }));
  expect(errors).toEqual([
    {},
    { type: "-32008", code: "-32008" },
    {},
    { type: "Timeout" },
    { type: "RuntimeHostUnavailable" },
  ]);
  expect(await values("request.duration", "error.type")).toEqual({
    all: 20,
    "-32008": 10,
    Timeout: 100,
    RuntimeHostUnavailable: 100,
  });
  expect(spans()[0]).toMatchObject({
    kind: SpanKind.CLIENT,
    instrumentationScope: { name: "@ahp/client" },
    attributes: {
      "rpc.system": "jsonrpc",
      "rpc.system.name": "jsonrpc",
      "rpc.method": "listSessions",
      "jsonrpc.protocol.version": "2.0",
      "jsonrpc.request.id": "1",
      "ahp.request.id": 1,
    },
  });
  expect(await values("request.duration", "ahp.outcome")).toEqual({ ok: 10, error: 110, cancelled: 10, timeout: 100 });
  expect(await values("requests.in_flight")).toEqual({ all: 0 });
});

test("messages, malformed frames and dropped events are counted", async () => {
  const { providers, values } = recorder();
  const { client, socket, clock } = scriptedClient(providers);
  client.events({ capacity: 2 });
  const subscribed = client.subscribe(C);
  client.dispatch(S, retitle("x"));
  await clock.settle();
  await Promise.all([socket.snapshot(C, streamingChat()), subscribed]);
  socket.end.send("{bad");
  socket.send({ id: 1, method: "nope" });
  await Promise.all([1, 2, 3].map((seq) => socket.action(C, seq, delta("x"))));
  expect(await values("messages.sent", "ahp.message.kind")).toEqual({ request: 1, notification: 1, response: 1 });
  expect(await values("messages.received", "ahp.message.kind")).toEqual({ request: 1, notification: 3, response: 1 });
  expect(await values("frames.malformed")).toEqual({ all: 1 });
  expect(await values("events.dropped", "ahp.stream")).toEqual({ event: 3 });
  expect(await values("subscriptions.active")).toEqual({ all: 1 });
  await socket.cut();
  expect(await values("subscriptions.active")).toEqual({ all: 0 });
});

test("a connection counts its subscriptions, dispatches, resyncs and reconnects", async () => {
  const { providers, values } = recorder();
  const rig = await greetedHost(providers);
  const session = await rig.hold("session", S, sessionState());
  rig.host.channel("session", S);
  rig.host.channel("chat", C);
  await rig.clock.settle();
  expect(await values("subscriptions.active")).toEqual({ all: 3 });
  await rig.socket.refuse("subscribe", -32001);
  for (const title of ["taken", "refused", "lost"]) session.dispatch(retitle(title));
  rig.socket.action(S, 1, retitle("taken"), mine(1));
  rig.socket.action(S, 2, retitle("refused"), { ...mine(2), rejectionReason: "no" });
  await rig.socket.send({ method: "action", params: { channel: S } });
  await rig.socket.snapshot(S, sessionState(), 2);
  await rig.drop();
  await rig.drop();
  await rig.socket.replay();
  expect(await values("dispatches", "ahp.outcome")).toEqual({ ok: 1, rejected: 1, unknown: 1 });
  expect(await values("channel.resyncs", "ahp.reason")).toEqual({ unreadable: 1 });
  expect(await values("reconnects", "ahp.outcome")).toEqual({ error: 1, ok: 1 });
  expect(await values("subscriptions.active")).toEqual({ all: 2 });
  await rig.host.close();
  expect([await values("subscriptions.active"), await values("requests.in_flight")]).toEqual([{ all: 0 }, { all: 0 }]);
});

test("providers that are registered later are used, and see no decrement without its increment", async () => {
  const rig = await greetedHost();
  rig.host.request("listSessions", {});
  const { providers, spans, values } = recorder();
  metrics.setGlobalMeterProvider(providers.meterProvider);
  trace.setGlobalTracerProvider(providers.tracerProvider);
  rig.host.request("ping", {});
  await rig.host.close();
  expect(spans().map(({ name }) => name)).toEqual(["ahp.request ping"]);
  expect([await values("requests.in_flight"), await values("subscriptions.active")]).toEqual([{ all: 0 }, {}]);
});

test("a span is a child of the caller's, even if the call waited for a connection", async () => {
  context.setGlobalContextManager(new AsyncLocalStorageContextManager().enable());
  const { providers, spans } = recorder();
  const rig = await greetedHost(providers);
  const parent = providers.tracerProvider.getTracer("app").startSpan("click");
  const inParent = (method) =>
    context.with(trace.setSpan(context.active(), parent), () => rig.host.request(method, {}));
  inParent("ping");
  await rig.socket.cut();
  inParent("listSessions");
  await rig.clock.advance(250);
  await rig.socket.replay();
  await rig.socket.reply("listSessions", { items: [] });
  const children = spans().filter((span) => span.parentSpanContext?.spanId === parent.spanContext().spanId);
  expect(children.map(({ name }) => name)).toEqual(["ahp.request ping", "ahp.request listSessions"]);
});

test("a call that is tried again with a token is still a child of the caller's span", async () => {
  context.setGlobalContextManager(new AsyncLocalStorageContextManager().enable());
  const { providers, spans } = recorder();
  const { host, socket, clock } = await greetedHost({ ...providers, auth: () => "token" });
  const parent = providers.tracerProvider.getTracer("app").startSpan("click");
  context.with(trace.setSpan(context.active(), parent), () => host.request("ping", {}));
  await clock.settle();
  await socket.refuse("ping", -32007, { resources: [{ resource: "https://r" }] });
  await socket.reply("authenticate", {});
  await socket.reply("ping", null);
  const pings = spans().filter(({ name }) => name === "ahp.request ping");
  expect(pings.map((span) => span.parentSpanContext?.spanId)).toEqual(Array(2).fill(parent.spanContext().spanId));
});

test("a turn is timed, and no content, token or URI is recorded", async () => {
  const { providers, spans, values, metrics, scopes } = recorder();
  const script = () => [
    { kind: "wait", ms: 40 },
    { kind: "text", text: "SECRET reply" },
    { kind: "wait", ms: 60 },
  ];
  const { host, clock } = await onTestHost(
    { script, providerStatus: "authenticationRequired" },
    { ...providers, auth: () => "SECRET" },
  );
  await using session = unwrap(await createSession(host, { uri: "test:/SECRET" }));
  const turn = session.chat.send("SECRET prompt");
  await clock.advance(100);
  expect(await turn.wait()).toMatchObject({ value: { status: "completed" } });
  await host.request("resourceRead", { uri: "file:///SECRET" });
  await host.requestUntyped("file:///SECRET?");
  expect(await values("turn.duration", "ahp.outcome")).toEqual({ ok: 100 });
  expect(await values("turn.time_to_first_text")).toEqual({ all: 40 });
  const recorded = JSON.stringify([
    await metrics(),
    spans().map(({ name, attributes, status, events }) => [name, attributes, status, events]),
  ]);
  expect(recorded).toContain("resourceRead");
  for (const forbidden of ["SECRET", ROOT_URI]) expect(recorded).not.toContain(forbidden);
  expect((await scopes()).map(({ scope }) => scope.name)).toEqual(["@ahp/client"]);
});

test("method names are bounded", async () => {
  const { providers, values } = recorder();
  const { client } = scriptedClient(providers);
  const calls = Promise.allSettled(Array.from({ length: 500 }, (_, index) => client.requestUntyped(`x-${index}`)));
  await client.close();
  await calls;
  const methods = Object.keys(await values("request.duration", "rpc.method"));
  expect([methods.length, methods.at(-1)]).toEqual([129, "_OTHER"]);
});

test("the manual lists exactly the instruments that the client makes, with their units", async () => {
  const made = [];
  const create = (name, { unit }) => {
    made.push(`${name} ${unit}`);
    return { add() {}, record() {} };
  };
  const meter = { createCounter: create, createUpDownCounter: create, createHistogram: create };
  await greetedHost({ meterProvider: { getMeter: () => meter } });
  const manual = readFileSync(new URL("../../../docs/telemetry.md", import.meta.url), "utf8");
  const listed = [...manual.matchAll(/^\| `(ahp\.client\.\S+)` \|[^|]+\| `(\S+)`/gm)].map(
    ([, name, unit]) => `${name} ${unit}`,
  );
  expect(made.toSorted()).toEqual(listed.toSorted());
});
