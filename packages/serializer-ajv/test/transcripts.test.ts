import { AjvSerializer } from "@ahp/serializer-ajv";
import { describe, expect, test } from "vitest";
import { conformanceFiles, hasConformance } from "../../../tools/test-support/conformance.js";

/** VS Code's URIs, most specific first. Any other channel is a session. */
const KINDS = Object.entries({
  root: /^ahp-root:/,
  chat: /^ahp-chat:/,
  terminal: /^(ahp|agenthost)-terminal:/,
  changeset: /\/changeset\//,
  annotations: /\/annotations$/,
  resourceWatch: /^ahp-resource-watch:/,
  automation: /^ahp-automations:/,
  automationRun: /^ahp-automation-run:/,
  otlp: /^ahp-otlp:/,
});
const trueKind = (channel) => KINDS.find(([, pattern]) => pattern.test(channel))?.[0] ?? "session";
const untold = () => undefined;

/** Runs a recorded conversation through a serializer, and returns the refusals of one side's frames. */
function refusals(text, side, serializer, kindOf) {
  const requests = new Map();
  const refused = [];
  for (const line of text.trim().split("\n")) {
    const { connection, from, message } = JSON.parse(line);
    const context = {
      requestFor: (id) => requests.get(`${connection} ${from === "host" ? "client" : "host"} ${id}`),
      kindOf,
      report: (problem) => refused.push(problem.detail),
    };
    if (message.method) requests.set(`${connection} ${from} ${message.id}`, message);
    if (from !== side) continue;
    const arrives = from !== serializer.options.role;
    const result = arrives ? serializer.decode(JSON.stringify(message), context) : serializer.encode(message, context);
    if (!result.ok) refused.push(result.problem.detail);
    else if (arrives) expect(result.value).toEqual(message);
  }
  return refused;
}

describe.skipIf(!hasConformance).each([
  ["known", trueKind],
  ["unknown", untold],
])("conversations recorded with VS Code, with the kinds of their channels %s", (_, kindOf) => {
  const transcripts = conformanceFiles("transcripts");
  const inAll = (side, options) =>
    transcripts.flatMap(({ text }) => refusals(text, side, new AjvSerializer(options), kindOf));

  test("every frame from the host passes, intact", () => {
    expect(transcripts.length).toBeGreaterThan(0);
    expect(inAll("host")).toEqual([]);
  });

  test("the schema names every field that the host sends, but for one that it echoes from a client", () => {
    for (const refusal of inAll("host", { unknown: "reject" })) {
      expect(refusal).toMatch(/\/(customizations\/\d+|customization)\/enabled is not a known field\.$/);
    }
  });

  test("a host's serializer passes both sides", () => {
    expect([...inAll("client", { role: "host" }), ...inAll("host", { role: "host" })]).toEqual([]);
  });

  test("every frame from the client passes too", () => {
    expect(inAll("client")).toEqual([]);
  });
});
