import { createTransportPair, transportConformance } from "@ahp/testing";
import { describe, expect, test } from "vitest";

/** A fixture whose transport is a sound one with some members replaced. */
const fixtureWith =
  (replace = () => ({})) =>
  () => {
    const [sound, peer] = createTransportPair();
    return { transport: { ...sound, ...replace(sound) }, peer, sever: () => peer.abort() };
  };

/** Replaces some members of the receiver that the sound transport is started with. */
const receiving = (replace) => (sound) => ({
  start: (receiver) => sound.start({ ...receiver, ...replace(receiver) }),
});

const check = (rule, open, options) =>
  transportConformance(open, { binaryFrames: true, ...options })
    .find((each) => each.rule === rule)
    .run();
const forever = () => new Promise(() => {});

describe("the in-memory pair", () => {
  for (const { rule, run } of transportConformance(fixtureWith(), { timeoutMs: 30_000, binaryFrames: true }))
    test(rule, run);
});

test("the rule for binary frames is checked only when it is asked for", () => {
  expect(transportConformance(fixtureWith()).map(({ rule }) => rule)).not.toContain("binary frames");
});

const faults = [
  {
    rule: "order",
    fault: "lets short frames overtake long ones",
    says: "frame 1 reached the peer",
    replace: (sound) => ({
      send: (data) => (data.length > 10_000 ? Promise.resolve(data).then(sound.send) : sound.send(data)),
    }),
  },
  {
    rule: "whole frames",
    fault: "delivers a frame in chunks",
    says: "frame 5 reached the transport",
    replace: receiving(({ frame }) => ({ frame: (data) => data.match(/.{1,65536}/gs).forEach(frame) })),
  },
  {
    rule: "large frames",
    fault: "cuts frames at 1 MiB",
    says: "(1048576 characters), not",
    replace: (sound) => ({ send: (data) => sound.send(data.slice(0, 2 ** 20)) }),
  },
  {
    rule: "unicode",
    fault: "decodes each chunk by itself",
    says: "frame 2 reached the transport",
    replace: receiving(({ frame }) => ({
      frame(data) {
        const bytes = Buffer.from(data);
        const starts = Array.from({ length: Math.ceil(bytes.length / 65536) }, (_, index) => index * 65536);
        frame(starts.map((start) => bytes.toString("utf8", start, start + 65536)).join(""));
      },
    })),
  },
  {
    rule: "binary frames",
    fault: "delivers bytes as text",
    says: "frame 1 reached the peer as text",
    replace: (sound) => ({ send: (data) => sound.send(new TextDecoder().decode(data)) }),
  },
  {
    rule: "binary frames",
    fault: "passes bytes through UTF-8",
    says: "frame 1 reached the transport as bytes",
    replace: receiving(({ frame }) => ({ frame: (data) => frame(Buffer.from(Buffer.from(data).toString())) })),
  },
  {
    rule: "binary frames",
    fault: "sends the whole buffer behind a view",
    says: "frame 4 reached the peer",
    replace: (sound) => ({ send: (data) => sound.send(new Uint8Array(data.buffer)) }),
  },
  {
    rule: "frames before start",
    fault: "drops what comes before start",
    says: "closed after 0 of 20 frames",
    replace(sound) {
      const late = { frame() {} };
      const closed = new Promise((resolve) => sound.start({ frame: (data) => late.frame(data), closed: resolve }));
      return { start: (receiver) => closed.then(Object.assign(late, receiver).closed) };
    },
  },
  {
    rule: "local close",
    fault: "discards unsent frames at close",
    says: "the peer closed after 0 of 20 frames",
    replace: (sound) => ({ close: async () => sound.abort() }),
  },
  {
    rule: "remote close",
    fault: "takes the peer's goodbye for an error",
    says: "orderly close as an error (gone)",
    replace: receiving(({ closed }) => ({ closed: () => closed(new Error("gone")) })),
  },
  {
    rule: "closed once",
    fault: "calls closed twice",
    says: "closed() was called 2 times",
    replace: receiving(({ closed }) => ({ closed: (error) => [error, error].forEach(closed) })),
  },
  {
    rule: "closed once",
    fault: "delivers after closed",
    says: "a frame was delivered after closed()",
    replace: receiving(({ frame, closed }) => ({
      closed(error) {
        closed(error);
        frame("{}");
      },
    })),
  },
  {
    rule: "send after close",
    fault: "swallows a late send",
    says: "neither threw nor rejected",
    replace: (sound) => ({ send: (data) => (async () => sound.send(data))().catch(() => {}) }),
  },
  {
    rule: "abrupt loss",
    fault: "hides the error",
    says: "reported as an orderly close",
    replace: receiving(({ closed }) => ({ closed: () => closed() })),
  },
];

describe("a broken transport", () => {
  test("exists for every rule", () => {
    const rules = transportConformance(fixtureWith(), { binaryFrames: true }).map(({ rule }) => rule);
    expect([...new Set(faults.map(({ rule }) => rule))]).toEqual(rules);
  });

  test.each(faults)("that $fault breaks $rule", async ({ rule, says, replace }) => {
    const outcome = check(rule, fixtureWith(replace), { timeoutMs: 30_000 });
    await expect(outcome).rejects.toThrow(`The transport breaks the rule "${rule}": `);
    await expect(outcome).rejects.toThrow(says);
  });
});

describe("the suite settles", () => {
  const impatient = { timeoutMs: 200 };

  test("for every rule when the transport does nothing at all, and still disposes", async () => {
    let disposed = 0;
    const inert = fixtureWith(() => ({ start() {}, send: forever, close: forever }));
    const checks = transportConformance(() => ({ ...inert(), dispose: () => disposed++ }), impatient);
    await Promise.all(checks.map(({ rule, run }) => expect(run()).rejects.toThrow(`"${rule}": still waiting for`)));
    expect(disposed).toBe(checks.length);
  });

  test("when a fixture never opens or never disposes, without blaming the transport", async () => {
    await expect(check("order", forever, impatient)).rejects.toThrow(/^Could not check.*the fixture to open/);
    const open = () => ({ ...fixtureWith()(), dispose: forever });
    await expect(check("order", open, impatient)).rejects.toThrow(/^Could not clean up.*dispose\(\)/);
  });

  test("when the transport throws, keeping the cause", async () => {
    const cause = new Error("boom");
    const open = fixtureWith(() => ({ send: () => Promise.reject(cause) }));
    await expect(check("unicode", open)).rejects.toMatchObject({ cause });
  });

  test("because it refuses an endless timeout", () => {
    expect(() => transportConformance(fixtureWith(), { timeoutMs: Number.POSITIVE_INFINITY })).toThrow("timeoutMs");
  });
});
