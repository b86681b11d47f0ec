import fc from "fast-check";
import { expect, test } from "vitest";
import { Emitter } from "../../src/support/emitter.js";

/** The plain way: each `emit` walks a copy of the list, and skips those that have left. */
function copyingEmitter() {
  const entries = new Set();
  return {
    get hasListeners() {
      return entries.size > 0;
    },
    on(listener) {
      const entry = { listener };
      entries.add(entry);
      return () => entries.delete(entry);
    },
    emit() {
      for (const entry of [...entries]) if (entries.has(entry)) entry.listener();
    },
  };
}

/** Takes the steps, and lets each listener that is told take the next two. Gives what was seen. */
function play(emitter, steps) {
  const [seen, stops, left] = [[], [], [...steps]];
  function step() {
    const [kind, which] = left.shift() ?? [];
    const name = stops.length;
    if (kind === "on") stops.push(emitter.on(() => [seen.push(name), step(), step()]));
    if (kind === "off") stops[which % stops.length]?.();
    if (kind === "emit") emitter.emit();
    seen.push(emitter.hasListeners);
  }
  while (left.length) step();
  return seen;
}

test("listeners may come, go and emit in the middle of an emit", () => {
  const step = fc.tuple(fc.constantFrom("on", "on", "off", "off", "emit"), fc.nat(20));
  fc.assert(
    fc.property(fc.array(step, { maxLength: 60, size: "max" }), (steps) => {
      expect(play(new Emitter(expect.unreachable), steps)).toEqual(play(copyingEmitter(), steps));
    }),
    { seed: 7, numRuns: 500 },
  );
});
