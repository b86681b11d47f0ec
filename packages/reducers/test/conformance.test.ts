import { deepStrictEqual } from "node:assert";
import { reducers } from "@ahp/reducers";
import { describe, expect, test } from "vitest";
import { conformanceFiles, hasConformance } from "../../../tools/test-support/conformance.js";
import { deepFreeze } from "./support.js";

describe.skipIf(!hasConformance)("the conformance cases", () => {
  const files = conformanceFiles("reducers").map(({ name, text }) => [name.replace(".json", ""), JSON.parse(text)]);

  test("are all present", () => {
    expect(files.flatMap(([, cases]) => cases)).toHaveLength(907);
  });

  for (const [kind, cases] of files) {
    for (const { name, initial, actions, expected, unchanged } of cases) {
      test(`${kind}: ${name}`, () => {
        const state = deepFreeze(actions).reduce(reducers[kind], deepFreeze(initial));
        // Strict and without a pass through JSON, so a key that holds undefined fails too.
        deepStrictEqual(state, expected);
        if (unchanged) expect(state).toBe(initial);
      });
    }
  }
});
