import { connect, contextOf, createSession, problem, unwrap } from "@ahp/client";
import { FakeClock, TestHost } from "@ahp/testing";
import { ref } from "@vue/reactivity";
import { expect, test } from "vitest";

test("a connection has no named member beyond those of its type", async () => {
  await using testHost = new TestHost();
  await using host = connect({ transport: testHost.transport });
  expect(Object.keys(host).sort()).toEqual([
    "channel",
    "clientId",
    "close",
    "context",
    "events",
    "isAuthenticated",
    "notify",
    "onEvent",
    "onNotification",
    "onOtherRequest",
    "onRequest",
    "ready",
    "reconnect",
    "request",
    "requestUntyped",
    "root",
    "serverSeq",
    "sessions",
    "state",
    "subscriptions",
  ]);
});

test.each([
  ["a proxy", (host) => new Proxy(host, {})],
  ["a spread", (host) => ({ ...host })],
  [
    "a hand-written copy, with no context,",
    (host) => Object.fromEntries(Object.entries(host).filter(([key]) => key !== "context")),
  ],
  ["Vue's ref", (host) => ref(host).value],
])("a turn runs on %s of a connection", async (_, wrap) => {
  await using testHost = new TestHost({ script: () => [{ kind: "text", text: "Done." }] });
  await using host = connect({ transport: testHost.transport });
  await using session = unwrap(await createSession(wrap(host)));
  expect(unwrap(await session.chat.send("Go").wait()).text).toBe("Done.");
});

test("a feature finds the clock, the limits, onProblem and its own state in the context, through any wrapper", async () => {
  const clock = new FakeClock();
  const problems = [];
  await using testHost = new TestHost();
  const onProblem = ({ code }) => problems.push(code);
  await using host = connect({ transport: testHost.transport, clock, requestTimeoutMs: 5, onProblem });
  const key = Symbol();
  const state = host.context.shared(key, () => ({}));
  for (const wrapper of [{ ...host }, new Proxy(host, {})]) {
    const context = contextOf(wrapper);
    expect(context.clock).toBe(clock);
    expect(context.limits.requestTimeoutMs).toBe(5);
    expect(context.shared(key, () => ({}))).toBe(state);
    context.report(problem("Conflict", "Odd."));
  }
  expect(problems).toEqual(["Conflict", "Conflict"]);
  expect(contextOf({}).limits.requestTimeoutMs).toBe(30_000);
});

test("a channel and its iterator work inside Vue's ref", async () => {
  await using testHost = new TestHost();
  await using host = connect({ transport: testHost.transport });
  const channel = ref(host.channel("session", testHost.addSession().session)).value;
  unwrap(await channel.dispatch({ type: "session/titleChanged", title: "new" }));
  for await (const event of ref(channel.events()).value) {
    expect(event.state.title).toBe("new");
    break;
  }
  channel.release();
  expect(channel.getSnapshot().status).toBe("ended");
});

test("an app's own clock, with private fields, works on a connection inside Vue's ref", async () => {
  class Clock {
    #inner = new FakeClock();
    now() {
      return this.#inner.now();
    }
    setTimer(ms, callback) {
      return this.#inner.setTimer(ms, callback);
    }
  }
  await using testHost = new TestHost();
  await using host = connect({ transport: testHost.transport, clock: new Clock() });
  expect((await createSession(ref(host).value)).ok).toBe(true);
});

test("a problem's detail ends with its remedy", () => {
  expect(problem("Conflict", "It is taken.", { remedy: "Choose another." })).toMatchObject({
    detail: "It is taken. Choose another.",
    remedy: "Choose another.",
  });
});
