import { unwrap } from "@ahp/abstractions";
import { JsonSerializer } from "@ahp/client";
import { describe, expect, test } from "vitest";
import { hasConformance, roundTripSamples } from "../../../tools/test-support/conformance.js";

const serializer = new JsonSerializer();
const roundTrip = (message) =>
  JSON.parse(unwrap(serializer.encode(unwrap(serializer.decode(JSON.stringify(message))))));

test("unknown fields and actions, and numbers past 32 bits, survive a round trip", () => {
  const params = {
    channel: "x-app:/1",
    serverSeq: 2 ** 40,
    action: { type: "x-app/pinned", at: [null, {}] },
    extra: 1,
  };
  const message = { jsonrpc: "2.0", method: "action", params };
  expect(roundTrip(message)).toEqual(message);
});

describe.skipIf(!hasConformance)("the protocol's own samples survive a round trip", () => {
  test.each(roundTripSamples())("$name", ({ text }) => {
    const { type, input, acceptableOutputs, preservedOutput } = JSON.parse(text);
    const output =
      type === "JsonRpcMessage" ? roundTrip(input) : roundTrip({ jsonrpc: "2.0", id: 1, result: input }).result;
    expect(preservedOutput ? [preservedOutput] : acceptableOutputs).toContainEqual(output);
  });
});
