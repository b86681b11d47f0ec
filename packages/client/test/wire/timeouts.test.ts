import fc from "fast-check";
import { expect, test } from "vitest";
import { scriptedClient } from "../support/scripted.js";

/** A client that notes how each of its calls ended, and how long after it was made. */
function timedClient() {
  const rig = scriptedClient();
  const ends = [];
  function call(options) {
    const index = ends.push(undefined) - 1;
    const startedAt = rig.clock.now();
    const note = (code) => {
      ends[index] = [code, rig.clock.now() - startedAt];
    };
    return rig.client.ping(options).then(
      () => note("ok"),
      (error) => note(error.code),
    );
  }
  return { ...rig, call, ends };
}

test("each request times out to the millisecond, whichever others come and go around it", async () => {
  const ms = fc.oneof(fc.constantFrom(1, 99, 100, 101, 200), fc.integer({ min: 1, max: 300 }));
  const step = fc.record({ timeoutMs: ms, isAnswered: fc.boolean(), pauseMs: fc.oneof(fc.nat(1), ms) });
  await fc.assert(
    fc.asyncProperty(fc.array(step, { maxLength: 8 }), async (steps) => {
      const { call, ends, clock, socket } = timedClient();
      for (const { timeoutMs, isAnswered, pauseMs } of steps) {
        call({ timeoutMs });
        await clock.settle();
        if (isAnswered) await socket.reply("ping", null);
        await clock.advance(pauseMs);
        if (ends.every(Boolean)) expect(clock.pendingTimers).toBe(0);
      }
      await clock.advance(300);
      expect(ends).toEqual(steps.map(({ timeoutMs, isAnswered }) => (isAnswered ? ["ok", 0] : ["Timeout", timeoutMs])));
    }),
    { seed: 7, numRuns: 150 },
  );
});

test("requests in flight share one timer until they have waited", async () => {
  const { call, clock } = timedClient();
  for (let count = 0; count < 50; count++) call();
  await clock.advance(99);
  expect(clock.pendingTimers).toBe(1);
});

test("a request that is made as another times out gets its full time", async () => {
  const { call, ends, clock } = timedClient();
  call({ timeoutMs: 150 }).then(() => call({ timeoutMs: 150 }));
  await clock.advance(300);
  expect(ends).toEqual([
    ["Timeout", 150],
    ["Timeout", 150],
  ]);
});

test.each([3_600_000, -3_600_000])("setting the clock by %i ms moves a timeout by 100 ms at most", async (jumpMs) => {
  const { call, ends, clock } = timedClient();
  call({ timeoutMs: 1_000 });
  await clock.advance(50);
  call({ timeoutMs: 950 });
  clock.jump(jumpMs);
  await clock.advance(849);
  expect(ends).toEqual([undefined, undefined]);
  await clock.advance(201);
  expect(ends.map((end) => end?.[0])).toEqual(["Timeout", "Timeout"]);
});

test.each([0, Infinity])("a timeout of %d is none, and keeps no timer", async (timeoutMs) => {
  const { call, ends, clock } = timedClient();
  call({ timeoutMs });
  await clock.advance(100);
  expect(clock.pendingTimers).toBe(0);
  await clock.advance(3_600_000);
  expect(ends).toEqual([undefined]);
});

test.each([
  ["its reply", "ok", ({ socket }) => socket.reply("ping", null)],
  ["its signal", "Cancelled", (_, controller) => controller.abort()],
  ["the close", "RuntimeHostUnavailable", ({ client }) => client.close()],
  ["a lost connection", "RuntimeHostUnavailable", ({ socket }) => socket.cut()],
])("no timer outlives the last request, ended by %s", async (_, code, end) => {
  for (const waitedMs of [0, 99, 100, 101]) {
    const rig = timedClient();
    const controller = new AbortController();
    const ended = rig.call({ signal: controller.signal });
    await rig.clock.advance(waitedMs);
    await Promise.all([end(rig, controller), ended]);
    expect([rig.ends, rig.clock.pendingTimers]).toEqual([[[code, waitedMs]], 0]);
  }
});

test("a request that is refused leaves no timer", async () => {
  const { call, ends, client, clock } = timedClient();
  for (const options of [{ timeoutMs: Number.NaN }, { timeoutMs: -1 }, { signal: AbortSignal.abort() }]) {
    await call(options);
    expect(clock.pendingTimers).toBe(0);
  }
  await client.close();
  await call();
  expect(clock.pendingTimers).toBe(0);
  expect(ends.map(([code]) => code)).not.toContain("ok");
});
