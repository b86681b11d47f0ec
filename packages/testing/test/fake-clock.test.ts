import { FakeClock } from "@ahp/testing";
import { expect, test, vi } from "vitest";

test("timers fire by due time, then by creation, each at its own moment", async () => {
  const clock = new FakeClock(0);
  const fired = [];
  for (const [name, ms] of Object.entries({ late: 30, first: 10, second: 10, never: 31 })) {
    clock.setTimer(ms, () => fired.push([name, clock.now()]));
  }
  await clock.advance(30);
  expect(fired.join(" ")).toBe("first,10 second,10 late,30");
  expect(clock.pendingTimers).toBe(1);
});

test("a long promise chain between two timers settles, and its timer fires in the same advance", async () => {
  const clock = new FakeClock(0);
  const sleep = (ms) => new Promise((resolve) => clock.setTimer(ms, resolve));
  const finished = (async () => {
    await sleep(5);
    for (let hop = 0; hop < 5000; hop++) await undefined;
    await sleep(5);
    return clock.now();
  })();
  await clock.advance(100);
  expect([await finished, clock.now()]).toEqual([10, 100]);
});

test("a cancelled timer never fires, and cancelling twice spares the others", async () => {
  const clock = new FakeClock();
  const fired = [];
  const cancel = clock.setTimer(1, () => fired.push("cancelled"));
  clock.setTimer(1, () => fired.push("kept"));
  cancel();
  cancel();
  await clock.advance(1);
  expect(fired).toEqual(["kept"]);
});

test("a jump moves the time and leaves timers their remaining delay", async () => {
  const clock = new FakeClock(0);
  const fired = [];
  clock.setTimer(10, () => fired.push(clock.now()));
  clock.jump(600_000);
  await clock.advance(9);
  expect(fired).toEqual([]);
  await clock.advance(1);
  expect(fired).toEqual([600_010]);
});

test("settling passes no time, and works under the runner's fake timers", async () => {
  vi.useFakeTimers();
  const clock = new FakeClock(7);
  await clock.settle().finally(() => vi.useRealTimers());
  expect(clock.now()).toBe(7);
});

test("an endless loop of timers, and a time that is no duration, are errors", async () => {
  const clock = new FakeClock();
  await expect(clock.advance(-1)).rejects.toThrow(RangeError);
  expect(() => clock.jump(Number.NaN)).toThrow(RangeError);
  const again = () => clock.setTimer(0, again);
  again();
  await expect(clock.settle()).rejects.toThrow("no delay");
});
