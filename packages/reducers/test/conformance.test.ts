import { deepStrictEqual } from "node:assert";
import { reducers, reducersFor } from "@ahp/reducers";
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

// In these files, null stands for a key that is absent.
const withoutNulls = (value) => JSON.parse(JSON.stringify(value), (_key, inner) => inner ?? undefined);

describe.skipIf(!hasConformance).each([
  { folder: "1.0.0", count: 12, versions: ["0.9.0", "0.10.0", "1.0.0", "1.1.0"] },
  { folder: "draft", count: 2, versions: ["1.0.0", "1.1.0"] },
  { folder: "1.1.0", count: 2, versions: ["1.1.0", "1.2.0"] },
])("the $folder cases", ({ folder, count, versions }) => {
  const files = conformanceFiles(`after-2026-08-04/reducers-${folder}`);

  test("are all present", () => {
    expect(files).toHaveLength(count);
  });

  for (const { name, text } of files) {
    test.each(versions)(`${name}, under %s`, (version) => {
      const { reducer, initial, actions, expected } = JSON.parse(text);
      const state = deepFreeze(actions).reduce(reducersFor(version)[reducer], deepFreeze(withoutNulls(initial)));
      deepStrictEqual(state, withoutNulls(expected));
    });
  }
});
