import { readFileSync } from "node:fs";
import { compileWire } from "@ahp/serializer-ajv/compile";
import { expect, test, vi } from "vitest";
import { schemas } from "../extension-method/methods.js";

test("an extension's params and results are validated in both directions", async () => {
  const log = vi.spyOn(console, "log").mockImplementation(() => {});
  await import("../extension-method/main.js");
  expect(log.mock.calls.flat()).toEqual([
    "Notes: 1",
    'The outgoing x-notes/add request (wire "notes") is invalid: /params/text must NOT have fewer than 1 characters.',
    `The host's x-notes/add response (wire "notes") is invalid: /result/count must be an integer.`,
    'Review: {"stars":2}',
    `The host's x-notes/review request (wire "notes") is invalid: /params/text must be a string.`,
    expect.stringContaining(
      'The outgoing x-notes/review response (wire "notes") is invalid: /result/stars must be <= 5.',
    ),
  ]);
});

test("the example's compiled wire is up to date with its schemas", () => {
  const read = (name) => readFileSync(new URL(`../extension-method/generated/${name}`, import.meta.url), "utf8");
  expect({ js: read("wire.js"), dts: read("wire.d.ts") }).toEqual(compileWire(schemas));
});
