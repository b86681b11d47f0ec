import { Ajv2020 } from "ajv/dist/2020.js";
import { describe, expect, test } from "vitest";
import { hasConformance, roundTripSamples } from "../../test-support/conformance.js";
import { ref, sample, schema } from "./samples.js";

const ajv = new Ajv2020({ strict: false, inlineRefs: false, code: { optimize: false } }).addSchema(schema);
const accepts = (node, value) => {
  const validate = node.$ref ? ajv.getSchema(schema.$id + node.$ref) : ajv.compile(rebased(node));
  return validate(value);
};
const rebased = (node) => JSON.parse(JSON.stringify(node).replaceAll('"#/', `"${schema.$id}#/`));

const membersOf = (node) => (node["x-tag"] ? node.allOf.map((branch) => branch.then) : node.anyOf);
const unions = Object.entries(schema.$defs).filter(([, node]) => membersOf(node));

test("the schema is valid JSON Schema 2020-12", () => {
  expect(ajv.validateSchema(schema)).toBe(true);
});

test("every reference resolves", () => {
  const references = new Set(JSON.stringify(schema).match(/(?<="\$ref":")[^"]*/g));
  expect(references.size).toBeGreaterThan(300);
  expect([...references].filter((target) => !Object.hasOwn(schema.$defs, target.replace("#/$defs/", "")))).toEqual([]);
});

test.each(unions)("%s accepts a sample of each member, and no member accepts another's", (name, union) => {
  const members = membersOf(union);
  const samples = members.map((member) => sample(member).value);
  for (const [index, member] of members.entries()) {
    expect(accepts(ref(name), samples[index])).toBe(true);
    expect(samples.filter((value) => accepts(member, value))).toEqual([samples[index]]);
    expect([{}, [], null, 7].filter((junk) => accepts(member, junk))).toEqual([]);
  }
});

test("a status is a set of 32 bits", () => {
  expect([0, 33, 97, 2 ** 31 + 72].map((status) => accepts(ref("SessionStatus"), status))).not.toContain(false);
  expect([-1, 1.5, 2 ** 32, "1"].map((status) => accepts(ref("SessionStatus"), status))).not.toContain(true);
});

test("an open union takes an unknown member but not a malformed one, and a closed union takes neither", () => {
  expect(accepts(ref("ResponsePart"), { kind: "hologram" })).toBe(true);
  expect(accepts(ref("ResponsePart"), { kind: "markdown" })).toBe(false);
  expect(accepts(ref("TerminalClaim"), { kind: "hologram" })).toBe(false);
});

test("a client may send an unknown action, but not one that is the host's alone", () => {
  expect(accepts(ref("ClientAction"), { type: "x-app/pinned" })).toBe(true);
  expect(accepts(ref("ClientAction"), { type: "session/ready" })).toBe(false);
});

test("the root of the schema checks a call's params by its method", () => {
  const call = (params) => ajv.validate(schema.$id, { jsonrpc: "2.0", id: 1, method: "subscribe", params });
  expect([call({ channel: "ahp-root://" }), call({}), call(undefined)]).toEqual([true, false, false]);
});

describe.skipIf(!hasConformance)("the protocol's own samples", () => {
  const samples = roundTripSamples().map(({ text }) => JSON.parse(text));
  const unnamed = { PartialSessionSummary: schema.$defs.SessionSummaryChangedParams.properties.changes };

  test("each fits the definition of its type", () => {
    // The JSON-RPC samples have placeholders for params.
    const typed = samples.filter(({ type }) => type !== "JsonRpcMessage");
    expect(typed.length).toBeGreaterThan(30);
    expect(typed.filter(({ type, input }) => !accepts(unnamed[type] ?? ref(type), input))).toEqual([]);
  });
});
