import fc from "fast-check";
import { expect, test } from "vitest";
import { difference } from "../../src/inputs/list-difference.js";

const list = fc.uniqueArray(fc.nat(12));

test("the difference of two lists is what each has that the other lacks, in its order", () => {
  fc.assert(
    fc.property(list, list, (before, after) => {
      expect(difference(before, after)).toEqual({
        gone: before.filter((item) => !after.includes(item)),
        added: after.filter((item) => !before.includes(item)),
      });
    }),
    { seed: 7, numRuns: 2_000 },
  );
});
