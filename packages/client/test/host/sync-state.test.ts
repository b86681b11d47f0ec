import { problem } from "@ahp/client";
import { expect, test } from "vitest";
import { needsSnapshot, toSynced, transition } from "../../src/channels/sync-state.js";

const TYPES = [
  ...["snapshot", "connected", "disconnected", "mayHaveMissed", "mayBeReplaced"],
  ...["loadFailed", "loadStalled", "ended"],
];
const EVENTS = TYPES.map((type) => ({ type, problem: problem("HostError", type) }));

/** Each step that a channel can take, from each state that it can reach. */
function everyStep() {
  const states = new Map([{ tag: "loading" }].map((start) => [JSON.stringify(start), start]));
  const steps = [];
  for (const from of states.values()) {
    for (const event of EVENTS) {
      const to = transition(from, event);
      states.set(JSON.stringify(to), to);
      steps.push({ from, event: event.type, to });
    }
  }
  return steps;
}

const steps = everyStep();
const statusOf = (sync) => toSynced(sync, {}).status;

test("every state can be reached", () => {
  expect(new Set(steps.map(({ to }) => to.tag))).toEqual(
    new Set(["loading", "loaded", "live", "offline", "unconfirmed", "incomplete", "ended"]),
  );
});

test.each([
  [
    "only a snapshot or the end clears the need for one",
    ({ from, event, to }) => needsSnapshot(from) && !needsSnapshot(to) && event !== "snapshot" && event !== "ended",
  ],
  ["no channel is live after a doubt or a drop", ({ event, to }) => /^may|^dis/.test(event) && statusOf(to) === "live"],
  [
    "only a connection ends an outage",
    ({ from, event, to }) => from.outage && !to.outage && event !== "connected" && event !== "ended",
  ],
  [
    "a missed action is not forgotten for a lesser doubt",
    ({ from, to }) => from.tag === "incomplete" && to.tag === "unconfirmed",
  ],
  [
    "a channel that was live never looks new again",
    ({ from, to }) => statusOf(from) !== "loading" && statusOf(to) === "loading",
  ],
  ["the end is final", ({ from, to }) => from.tag === "ended" && to !== from],
])("%s", (_, breaksTheRule) => {
  expect(steps.filter(breaksTheRule)).toEqual([]);
});
