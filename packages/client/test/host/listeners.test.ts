import { expect, test } from "vitest";
import { retitle, sessionState, titleOf } from "../support/samples.js";
import { greetedHost } from "../support/scripted.js";

/** A session on each of two connections, since one microtask serves the stores of all. */
async function twoSessions() {
  const rigs = [await greetedHost(), await greetedHost()];
  const [a, b] = await Promise.all(rigs.map((rig) => rig.hold("session", "ahp-session:/s", sessionState())));
  const told = [];
  const listen = (channel, then?) =>
    channel.subscribe(() => {
      told.push(titleOf(channel));
      then?.();
    });
  const rename = (channel, title) => void channel.dispatch(retitle(title));
  return { a, b, told, listen, rename, rigs, settle: () => rigs[0].clock.settle() };
}

test("each store's listeners are told within a microtask, once for all the changes of a tick", async () => {
  const { a, b, told, listen, rename, settle } = await twoSessions();
  listen(a);
  listen(b);
  for (const round of "123") {
    rename(a, `a${round}`);
    rename(b, `b${round}`);
  }
  expect(told).toEqual([]);
  await Promise.resolve();
  expect(told).toEqual(["a3", "b3"]);
  await settle();
  expect(told).toHaveLength(2);
});

test.each([new Error("oops"), Object.create(null)])(
  "a listener that throws silences nobody, and only its own connection hears of it (%#)",
  async (thrown) => {
    const { a, b, told, listen, rename, rigs, settle } = await twoSessions();
    listen(a, () => {
      throw thrown;
    });
    listen(a);
    listen(b);
    for (const round of "12") {
      rename(a, `a${round}`);
      rename(b, `b${round}`);
      await settle();
    }
    expect(told).toEqual(["a1", "a1", "b1", "a2", "a2", "b2"]);
    expect(rigs.map((rig) => rig.problems.length)).toEqual([2, 0]);
  },
);

test("a listener's change is told to a store that has had its turn, and only once to one that has not", async () => {
  const { a, b, told, listen, rename, settle } = await twoSessions();
  listen(a, () => {
    if (told.length > 1) return;
    rename(a, "a2");
    rename(b, "b2");
  });
  listen(b);
  rename(a, "a1");
  rename(b, "b1");
  await settle();
  expect(told).toEqual(["a1", "b2", "a2"]);
});

test("a listener that is removed while it is due is not told", async () => {
  const { a, b, told, listen, rename, settle } = await twoSessions();
  listen(a, listen(b));
  rename(a, "a1");
  rename(b, "b1");
  await settle();
  expect(told).toEqual(["a1"]);
});
