import { AjvSerializer } from "@ahp/serializer-ajv";
import { describe, expect, test } from "vitest";
import { conformanceFiles, hasConformance } from "../../../tools/test-support/conformance.js";

/** Runs a recorded conversation through a serializer, and returns the refusals of one side's frames. */
function refusals(text, side, serializer) {
  const requests = new Map();
  const refused = [];
  for (const line of text.trim().split("\n")) {
    const { connection, from, message } = JSON.parse(line);
    const context = {
      requestFor: (id) => requests.get(`${connection} ${from === "host" ? "client" : "host"} ${id}`),
      kindOf: () => undefined,
      report: (problem) => refused.push(problem.detail),
    };
    if (message.method) requests.set(`${connection} ${from} ${message.id}`, message);
    if (from !== side) continue;
    const result =
      from === "host" ? serializer.decode(JSON.stringify(message), context) : serializer.encode(message, context);
    if (!result.ok) refused.push(result.problem.detail);
    else if (from === "host") expect(result.value).toEqual(message);
  }
  return refused;
}

describe.skipIf(!hasConformance)("conversations recorded with VS Code", () => {
  const transcripts = conformanceFiles("transcripts");
  const inAll = (side, options) => transcripts.flatMap(({ text }) => refusals(text, side, new AjvSerializer(options)));

  test("every frame from the host passes, intact", () => {
    expect(transcripts.length).toBeGreaterThan(0);
    expect(inAll("host")).toEqual([]);
  });

  test("the schema names every field that the host sends, but for one that it echoes from a client", () => {
    for (const refusal of inAll("host", { unknown: "reject" })) {
      expect(refusal).toMatch(/\/(customizations\/\d+|customization)\/enabled is not a known field\.$/);
    }
  });

  test("every frame from the client passes too", () => {
    expect(inAll("client")).toEqual([]);
  });
});
