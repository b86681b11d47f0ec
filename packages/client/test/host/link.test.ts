import { AhpError, connect, problem } from "@ahp/client";
import { createTransportPair, FakeClock } from "@ahp/testing";
import { expect, test } from "vitest";
import { C, delta, failure, retitle, S, sessionState } from "../support/samples.js";
import { greetedHost, scriptedHost } from "../support/scripted.js";

const keepAlive = { intervalMs: 15_000, timeoutMs: 15_000 };

test("a drop shows at once, with the attempt and the cause, and the retry waits", async () => {
  const rig = await greetedHost({ reconnect: { initialMs: 5000 } });
  await rig.socket.cut();
  expect(rig.host.state.getSnapshot()).toMatchObject({
    status: "reconnecting",
    attempt: 1,
    problem: { code: "RuntimeHostUnavailable" },
  });
  await rig.clock.advance(4999);
  expect(rig.sockets).toHaveLength(1);
  await rig.clock.advance(1);
  await rig.socket.replay();
  expect(rig.host.state.getSnapshot()).toMatchObject({ status: "connected", generation: 2 });
});

test("a clean close by the host is retried; a close by the app during backoff leaves nothing", async () => {
  const rig = await greetedHost();
  await rig.socket.end.close();
  await rig.clock.advance(250);
  expect(rig.sockets).toHaveLength(2);
  await rig.socket.cut();
  await rig.host.close();
  expect(rig.clock.pendingTimers).toBe(0);
  await rig.clock.advance(600_000);
  expect([rig.sockets.length, rig.status]).toEqual([2, "closed"]);
  expect(await rig.host.reconnect()).toMatchObject(failure("RuntimeHostUnavailable"));
});

test("backoff grows while the host accepts and then drops, and starts again once a connection has lasted", async () => {
  const rig = await greetedHost();
  const waitAfterDrop = async () => {
    const before = rig.clock.now();
    await rig.drop();
    await rig.socket.replay();
    return rig.clock.now() - before;
  };
  const waits = [await waitAfterDrop(), await waitAfterDrop(), await waitAfterDrop(), await waitAfterDrop()];
  await rig.clock.advance(10_000);
  expect([...waits, await waitAfterDrop()]).toEqual([250, 500, 1000, 2000, 250]);
});

test("delays are jittered and capped, and maxAttempts ends in failed", async () => {
  const clock = new FakeClock(0);
  const times = [];
  const transport = async () => {
    times.push(clock.now());
    throw new Error("refused");
  };
  const reconnect = { initialMs: 100, maxMs: 300, jitter: 0.5, maxAttempts: 4 };
  await using host = connect({ clock, transport, reconnect, random: () => 1 });
  await clock.advance(60_000);
  expect(times).toEqual([0, 50, 150, 300, 450]);
  expect(await host.ready()).toMatchObject(
    failure("RuntimeHostUnavailable", { detail: expect.stringContaining("refused") }),
  );
});

test("a refused upgrade, or any drop with reconnect off, ends in failed and fails calls at once", async () => {
  await using refused = connect({
    transport: () => Promise.reject(new AhpError(problem("PolicyRejected", "HTTP 403"))),
  });
  expect(await refused.ready()).toMatchObject(failure("PolicyRejected"));
  expect(await refused.request("ping", {})).toMatchObject(failure("PolicyRejected", { sent: false }));

  const rig = await greetedHost({ reconnect: false });
  const session = await rig.hold("session", S, sessionState());
  const sent = session.dispatch(retitle("x"));
  await rig.socket.cut();
  expect([rig.status, session.getSnapshot().status]).toEqual(["failed", "stale"]);
  expect(await sent).toMatchObject(failure("OutcomeUnknown"));
  expect(await session.ready()).toMatchObject(failure("RuntimeHostUnavailable"));
});

test("before the first success, calls fail with the attempt", async () => {
  const rig = await scriptedHost();
  const session = rig.host.channel("session", S);
  const calls = [rig.host.ready(), rig.host.request("ping", {}), session.ready(), session.dispatch(retitle("x"))];
  await rig.socket.cut();
  for (const call of calls) expect(await call).toMatchObject(failure("RuntimeHostUnavailable"));
  expect(rig.status).toBe("reconnecting");
});

test("after it, a call waits for a connection until its timeout, and says whether it was sent", async () => {
  const rig = await greetedHost({ reconnect: { initialMs: 5000 }, maxUnsentFrames: 2 });
  const inFlight = rig.host.request("ping", {});
  await rig.socket.cut();
  const controller = new AbortController();
  const waiting = rig.host.request("ping", {}, { timeoutMs: 1000 });
  const aborted = rig.host.request("ping", {}, controller);
  expect(await rig.host.request("ping", {})).toMatchObject(failure("LimitExceeded", { sent: false }));
  controller.abort();
  await rig.clock.advance(5000);
  await rig.socket.replay();
  expect(await inFlight).toMatchObject(failure("RuntimeHostUnavailable", { sent: true }));
  expect(await waiting).toMatchObject(failure("RuntimeHostUnavailable", { sent: false }));
  expect(await aborted).toMatchObject(failure("Cancelled", { sent: false }));
  expect(rig.socket.methods).toEqual(["reconnect"]);
});

test("reconnect() skips the wait, and replaces a live connection", async () => {
  const rig = await greetedHost({ reconnect: { initialMs: 60_000 } });
  await rig.socket.cut();
  for (const generation of [2, 3]) {
    const outcome = rig.host.reconnect();
    await rig.clock.settle();
    await rig.socket.replay();
    expect([(await outcome).ok, rig.host.state.getSnapshot().generation]).toEqual([true, generation]);
  }
  expect(rig.sockets.map((socket) => socket.closed)).toEqual([true, true, false]);
  expect(rig.clock.pendingTimers).toBe(0);
});

test("a call tied to a generation is never sent on another connection", async () => {
  const rig = await greetedHost();
  const early = rig.host.channel("session", S).dispatch(retitle("x"), { generation: 1 });
  await rig.drop();
  await rig.socket.replay();
  await rig.socket.snapshot(S, sessionState());
  expect(await early).toMatchObject(failure("Conflict", { sent: false }));
  expect(await rig.host.request("ping", {}, { generation: 1 })).toMatchObject(failure("Conflict"));
  expect(rig.socket.methods).toEqual(["reconnect", "subscribe"]);
});

test("a transport that opens too late is given up, and closed when it comes", async () => {
  const clock = new FakeClock();
  const [near] = createTransportPair();
  let signal: AbortSignal;
  const transport = (given) => {
    signal = given;
    return new Promise((resolve) => clock.setTimer(11_000, () => resolve(near)));
  };
  await using host = connect({ clock, transport, reconnect: false });
  const ready = host.ready();
  await clock.advance(11_000);
  expect([await ready, signal.aborted]).toMatchObject([failure("RuntimeHostUnavailable"), true]);
  expect(() => near.send("x")).toThrow(/closed/);
});

test("a mute host is left by the deadline, with keep-alive on by default", async () => {
  const rig = await greetedHost({ keepAlive: undefined });
  await rig.clock.advance(15_000);
  await rig.socket.reply("ping", null);
  await rig.clock.advance(29_999);
  expect(rig.status).toBe("connected");
  await rig.clock.advance(1);
  expect(rig.status).toBe("reconnecting");
});

test("unanswered pings do not end a link on which frames flow", async () => {
  const rig = await greetedHost({ keepAlive });
  for (let seq = 1; seq <= 20; seq++) {
    await rig.socket.action(C, seq, delta("x"));
    await rig.clock.advance(10_000);
  }
  expect([rig.status, rig.sockets.length]).toEqual(["connected", 1]);
});

test("after the clock jumps, the link is probed before it is closed", async () => {
  const rig = await greetedHost({ keepAlive });
  await rig.clock.advance(20_000);
  rig.clock.jump(600_000);
  await rig.clock.advance(10_000);
  expect([rig.status, rig.socket.sent("ping").length]).toEqual(["connected", 2]);
  await rig.clock.advance(15_000);
  expect(rig.status).toBe("reconnecting");
});

test("messages that the connection manages, and options that make no sense, are refused by name", async () => {
  const { host } = await greetedHost();
  expect(await host.notify("unsubscribe", { channel: S })).toMatchObject(failure("ValidationFailed"));
  expect(await host.request("initialize", {})).toMatchObject(failure("ValidationFailed"));
  const transport = async () => createTransportPair()[0];
  expect(() => connect({ transport: "ws://localhost" })).toThrow(/transport must be/);
  expect(() => connect({ transport, reconnect: { jitter: 2 } })).toThrow(/jitter/);
  expect(() => connect({ transport, keepAlive: { intervalMs: Number.NaN } })).toThrow(/intervalMs/);
});

test("an address that cannot work is not retried", async () => {
  await using host = connect({
    transport: () => Promise.reject(new AhpError(problem("ValidationFailed", "Bad URL."))),
  });
  expect([await host.ready(), host.state.getSnapshot().status]).toMatchObject([failure("ValidationFailed"), "failed"]);
});

test.each([-1, Number.NaN, "5"])(
  "a call's timeout or capacity of %o is refused, not waited on for ever",
  async (bad) => {
    const rig = await greetedHost();
    const session = await rig.hold("session", S, sessionState());
    const options = { timeoutMs: bad };
    const calls = () => [
      rig.host.request("ping", {}, options),
      session.ready(options),
      session.dispatch(retitle("x"), options),
    ];
    const online = calls();
    await rig.socket.cut();
    for (const call of [...online, ...calls()])
      expect(await call).toMatchObject(failure("ValidationFailed", { errors: { timeoutMs: expect.anything() } }));
    await expect(session.events({ capacity: bad }).next()).rejects.toThrow(/capacity must be/);
    expect(rig.socket.methods).toEqual(["initialize", "subscribe"]);
  },
);

test.each([0, Infinity])(
  "a keep-alive timeout of %d never ends a link, even if its ping cannot be sent",
  async (ms) => {
    const clock = new FakeClock();
    const transport = async () => ({ start() {}, send: () => new Promise(() => {}), close: async () => {} });
    const options = { keepAlive: { timeoutMs: ms }, maxUnsentFrames: 1, requestTimeoutMs: 0 };
    await using host = connect({ clock, transport, ...options });
    await clock.advance(60_000);
    expect([host.state.getSnapshot().status, clock.pendingTimers]).toEqual(["connecting", 0]);
  },
);

test("an abort listener that reconnects, during a reconnect, leaves one connection", async () => {
  const rig = await greetedHost();
  rig.host.onOtherRequest((_method, _params, { signal }) => {
    signal.addEventListener("abort", () => rig.host.reconnect());
  });
  await rig.socket.send({ id: 1, method: "x-watch" });
  rig.host.reconnect();
  await rig.clock.settle();
  expect(rig.sockets.map((socket) => socket.closed)).toEqual([true, false]);
});

test("an abort listener that closes, as an attempt is given up, closes for good", async () => {
  const clock = new FakeClock();
  const transport = (signal) => new Promise(() => signal.addEventListener("abort", () => host.close()));
  const host = connect({ clock, transport });
  await clock.advance(10_000);
  expect([host.state.getSnapshot().status, clock.pendingTimers]).toEqual(["closed", 0]);
});
