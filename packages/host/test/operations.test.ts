import { unwrap } from "@ahp/abstractions";
import { connect, createSession } from "@ahp/client";
import { createHost } from "@ahp/host";
import { MeterProvider, MetricReader } from "@opentelemetry/sdk-metrics";
import { expect, test } from "vitest";
import { callsOf, deferred, echo, errorOf, faultyStore, puppet, setup, textOf } from "./support.js";

test("a client in the same process connects through host.transport, until the host closes", async () => {
  const host = createHost({ agents: [{ provider: "helper", run: echo }] });
  const { transport, close } = host;
  await using client = connect({ transport });
  const { chat } = unwrap(await createSession(client));
  expect(unwrap(await chat.send("Hi").wait()).text).toBe("You said: Hi");
  await Promise.all([close(), close()]);
  await expect(transport(new AbortController().signal)).rejects.toMatchObject({ code: "RuntimeHostUnavailable" });
});

test("closing interrupts turns, tells clients, keeps the queue, and closes agents before the store", async () => {
  const store = faultyStore();
  const order = [];
  store.close = () => void order.push("store");
  const { agent, turns } = puppet({ close: async () => order.push(await turns[0].chat.save("last words")) });
  const { raw, host, clock, problems, dial, settle } = setup({ agent, store });
  const client = await raw();
  const uris = await client.open();
  await client.start(uris.chat, "Go");
  await client.queue(uris.chat, "next");
  turns[0].toolCall({ name: "deploy" }).progress();
  await turns[0].text("Unsaved");
  await host.close();
  const late = dial();
  await settle();
  const state = client.state(uris.chat);
  expect(errorOf(state.turns[0])).toMatchObject({ resumable: true, error: { errorType: "executionInterrupted" } });
  expect({ text: textOf(state.turns[0]), runs: turns.length, aborted: turns[0].signal.aborted }).toEqual({
    text: "Unsaved",
    runs: 1,
    aborted: true,
  });
  expect({ order, problems, timers: clock.pendingTimers }).toEqual({
    order: [{ ok: true }, "store"],
    problems: [],
    timers: 0,
  });
  expect(callsOf(state.turns[0])).toMatchObject([{ status: "completed", success: false }]);
  expect([client.isClosed, late.isClosed]).toEqual([true, true]);
  expect(await (await setup({ store }).raw()).subscribe(uris.chat)).toEqual(state);
});

test.each(["agent", "store", "transport"])("closing is bounded in time when the %s hangs", async (culprit) => {
  const never = deferred().promise;
  const store = faultyStore();
  const closed = [];
  store.close = () => void closed.push("store");
  const close = () => {
    closed.push("agent");
    return culprit === "agent" && never;
  };
  const { raw, host, clock, problems } = setup({ agent: puppet({ close }).agent, store });
  const wrap = (transport) => ({
    ...transport,
    close: () => transport.close().then(() => culprit === "transport" && never),
  });
  const client = await raw({ wrap });
  await client.start((await client.open()).chat, "Go");
  if (culprit === "store") store.gate = never;
  const closing = host.close();
  await clock.advance(5_000);
  await closing;
  expect({ closed, isClosed: client.isClosed }).toEqual({ closed: ["agent", "store"], isClosed: true });
  expect(problems).toMatchObject([{ code: "Timeout" }]);
});

test("hooks that throw harm nothing", async () => {
  const fails = () => Promise.reject(new Error("Broken hook"));
  const details = [];
  const onProblem = ({ detail }) => details.push(detail) && fails();
  const run = async (turn) => turn.text(`${(await turn.toolCall({ name: "x" }).confirm()).approved}`);
  const agent = { provider: "helper", run, start: fails, disposed: fails, close: fails };
  const { real, host } = setup({ agent, onProblem, onApproval: fails });
  const { chat, session } = await real();
  expect(unwrap(await chat.send("Go", { onConfirm: (input) => input.approve() }).wait()).text).toBe("true");
  unwrap(await session.delete());
  await host.close();
  expect(details).toEqual(Array(4).fill(expect.stringMatching(/failed: Broken hook/)));
});

test("the metrics count connections, turns, dropped peers and the store", async () => {
  const reader = new (class extends MetricReader {
    async onShutdown() {}
    async onForceFlush() {}
  })();
  const store = faultyStore();
  const { agent, turns } = puppet();
  const { raw, dial, redial, clock } = setup({ agent, store, meterProvider: new MeterProvider({ readers: [reader] }) });
  const client = await raw();
  dial();
  await client.start((await client.open()).chat, "Ends");
  await client.start((await client.open()).chat, "Runs on");
  client.send("{");
  await clock.advance(10_000);
  turns[0].finish();
  await clock.settle();
  store.failing = new Error("No");
  await client.call("createSession", { channel: "a:/1" });
  await redial(client).reconnect();
  const [{ metrics }] = (await reader.collect()).resourceMetrics.scopeMetrics;
  const points = Object.fromEntries(metrics.map(({ descriptor, dataPoints }) => [descriptor.name, dataPoints]));
  expect(points).toMatchObject({
    "ahp.host.connections.active": [{ value: 1 }],
    "ahp.host.connections.dropped": [{ value: 1, attributes: { reason: "handshake_timeout" } }],
    "ahp.host.frames.invalid": [{ value: 1 }],
    "ahp.host.reconnects": [{ value: 1, attributes: { outcome: "replay" } }],
    "ahp.host.turns.active": [{ value: 1, attributes: { provider: "helper" } }],
    "ahp.host.turn.duration": [{ value: { sum: 10_000 }, attributes: { provider: "helper", outcome: "complete" } }],
    "ahp.host.store.duration": [{ attributes: { operation: "read" } }, { attributes: { operation: "write" } }],
    "ahp.host.store.failures": [{ value: 1, attributes: { operation: "write" } }],
  });
  expect(points["ahp.host.idle.size"][0].value).toBeGreaterThan(0);
});
