import { expect, test } from "vitest";
import { conformanceFiles, hasConformance } from "../../../../../tools/test-support/conformance.js";
import { faultsOf } from "./playback.js";
import { fieldsOf, fromTestHost, fromTranscript, withField } from "./recordings.js";

const ODD_VALUES = [null, undefined, 7, "odd", [], [null], {}, { toString: 0 }];
const SEED = Number(process.env.ODD_STATE_SEED ?? 0);
const IS_EXHAUSTIVE = import.meta.env.MODE === "exhaustive";
const TIMEOUT_MS = IS_EXHAUSTIVE ? 3_600_000 : 300_000;

const sessionIn = (steps) => steps.find(({ snapshot }) => snapshot?.state?.chats).snapshot.resource;

/** Gives each field one odd value, chosen by the seed; in the exhaustive mode, all of them. */
async function expectNoFaults(steps, covered = new Set()) {
  const session = sessionIn(steps);
  const found = new Map();
  const fields = fieldsOf(steps).filter(({ shape }) => !covered.has(shape));
  for (const [number, { shape, path }] of fields.entries()) {
    covered.add(shape);
    for (const value of IS_EXHAUSTIVE ? ODD_VALUES : [ODD_VALUES[(number + SEED) % ODD_VALUES.length]]) {
      const { faults } = await faultsOf(withField(steps, path, value), { session, oddStep: path[0] });
      for (const fault of faults) found.set(fault.split("\n", 3).join("\n"), `${shape} = ${JSON.stringify(value)}`);
    }
  }
  expect(Object.fromEntries(found)).toEqual({});
  return fields.length;
}

test("played as it is, the test host's recording reaches every kind of input", async () => {
  const steps = await fromTestHost();
  const { faults, reached } = await faultsOf(steps, { session: sessionIn(steps), oddStep: steps.length - 1 });
  expect(faults).toEqual([]);
  expect([...reached]).toEqual(
    expect.arrayContaining(["confirmation", "question", "authentication", "a tool", "a failure"]),
  );
});

test("no odd field in the test host's frames throws, rejects, hangs or harms another host", {
  timeout: TIMEOUT_MS,
}, async () => {
  expect(await expectNoFaults(await fromTestHost())).toBeGreaterThan(300);
});

test.skipIf(!hasConformance)("nor does one in the frames of VS Code", { timeout: TIMEOUT_MS }, async () => {
  const covered = new Set();
  for (const { name, text } of conformanceFiles("transcripts")) {
    if (/turn|chats|restart/.test(name)) await expectNoFaults(fromTranscript(text), covered);
  }
  expect(covered.size).toBeGreaterThan(300);
});
