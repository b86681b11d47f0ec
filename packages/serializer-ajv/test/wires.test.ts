import { AjvSerializer } from "@ahp/serializer-ajv";
import { compileWire } from "@ahp/serializer-ajv/compile";
import { expect, test } from "vitest";
import { schema } from "../../../tools/codegen/test/samples.js";
import { call, delta, dispatch, errorsOf, failure, reply, wired } from "./support.js";

const load = async (schemas) =>
  (await import(`data:text/javascript,${encodeURIComponent(compileWire(schemas).js)}`)).wire;

const note = {
  $id: "urn:notes:note",
  type: "object",
  properties: { text: { type: "string", maxLength: 2 } },
  required: ["text"],
  additionalProperties: false,
};
const aNote = { $ref: note.$id };
const notes = await load({
  name: "notes",
  schemas: [note],
  commands: { "x-notes/add": { params: aNote, result: { type: "array", uniqueItems: true } } },
  hostCommands: { "x-notes/review": { params: aNote, result: { anyOf: [{ type: "boolean" }, aNote] } } },
  clientNotifications: { "x-notes/seen": true },
  hostNotifications: { "x-notes/added": aNote },
});

test("a wire checks its params and results in both directions", () => {
  const adding = wired({ wires: [notes], answering: "x-notes/add" });
  expect(adding.encode(call("x-notes/add", {}, 1)).problem.detail).toBe(
    'The outgoing x-notes/add request (wire "notes") is invalid: /params/text is required.',
  );
  expect(adding.decode(reply([{ a: [1] }, { a: [2] }])).ok).toBe(true);
  expect(errorsOf(adding.decode(reply([{ a: [1] }, { a: [1] }])))).toHaveProperty(["/result"]);

  const reviewing = wired({ wires: [notes], answering: "x-notes/review" });
  expect(errorsOf(reviewing.decode(call("x-notes/review", { text: "", by: "" }, 1)))).toEqual({
    "/params/by": ["is not a known field"],
  });
  expect(reviewing.encode(reply(true)).ok).toBe(true);
  expect(errorsOf(reviewing.encode(reply(7)))).toEqual({ "/result": ["must match a schema in anyOf"] });
});

test("a length is counted in characters, as JSON Schema has it", () => {
  const added = (text) => wired({ wires: [notes] }).decode(call("x-notes/added", { text })).ok;
  expect([added("🙂🙂"), added("abc")]).toEqual([true, false]);
});

test("a wire's methods and error codes are known to a serializer that rejects the unknown", () => {
  const { encode, decode } = wired({ wires: [notes], unknown: "reject", answering: "x-notes/add" });
  expect(encode(call("x-notes/seen", 7)).ok).toBe(true);
  expect(decode(failure({ code: 1, message: "Full." })).ok).toBe(true);
  expect(errorsOf(decode(call("x-notes/seen", 7)))).toEqual({ "/method": ["is not a known method"] });
});

test("a wire can refer to any of the protocol's types", async () => {
  const typed = (name) => ({ $ref: `${schema.$id}#/$defs/${name}` });
  const wire = await load({
    name: "drafts",
    schemas: [schema],
    hostNotifications: { "x-drafts/saved": typed("Message"), "x-drafts/undone": typed("StateAction") },
  });
  const { decode } = wired({ wires: [wire] });
  expect(decode(call("x-drafts/saved", { text: "Hi", origin: { kind: "user" } })).ok).toBe(true);
  expect(errorsOf(decode(call("x-drafts/saved", { text: "Hi" })))).toEqual({ "/params/origin": ["is required"] });
  expect(errorsOf(decode(call("x-drafts/undone", { ...delta, content: 7 })))).toEqual({
    "/params/content": ["must be a string"],
  });
});

test("a misspelt key fails the build, rather than leaving its methods unchecked", () => {
  expect(() => compileWire({ name: "notes", command: {} })).toThrow("Invalid command: a wire has no such key");
});

test("the protocol is still checked beside a wire", () => {
  expect(wired({ wires: [notes] }).encode(dispatch(delta)).ok).toBe(false);
});

test("a wire can't take a method of the protocol, in any direction, or of another wire", () => {
  const anything = () => true;
  expect(() => compileWire({ name: "rogue", hostNotifications: { action: true } })).toThrow("belongs to the protocol");
  expect(() => new AjvSerializer({ wires: [{ name: "rogue", hostNotifications: { initialize: anything } }] })).toThrow(
    "belongs to the protocol",
  );
  expect(() => new AjvSerializer({ wires: [notes, { ...notes, name: "copy" }] })).toThrow('belongs to "notes"');
  expect(() => new AjvSerializer({ wires: [notes, { name: "notes" }] })).toThrow('two are named "notes"');
});

test("changing a wire after the serializer is made changes nothing", () => {
  const wire = { name: "notes", hostNotifications: { ...notes.hostNotifications } };
  const { decode } = wired({ wires: [wire] });
  wire.hostNotifications["x-notes/added"] = () => true;
  expect(decode(call("x-notes/added", {})).ok).toBe(false);
});

test("schemas in place of a compiled wire are refused, with the remedy", () => {
  expect(() => new AjvSerializer({ wires: [{ name: "raw", hostNotifications: { "x-raw/a": note } }] })).toThrow(
    "compileWire",
  );
});

test.each([{ type: "strnig" }, { requierd: ["a"] }, { $ref: "urn:nowhere" }, { $async: true }, undefined])(
  "the schema %j is refused, naming its method",
  (result) => {
    expect(() => compileWire({ name: "bad", commands: { "x-bad/a": { params: true, result } } })).toThrow(
      "the result of x-bad/a",
    );
  },
);

test("a method's name is only ever data in the compiled code", async () => {
  const method = '"]: 1, `x` */\n';
  const wire = await load({ name: method, hostNotifications: { [method]: { type: "null" } } });
  expect([wire.name, ...Object.keys(wire.hostNotifications)]).toEqual([method, method]);
});

const checking = async (params, schemas) => {
  const wire = await load({ name: "test", schemas, hostNotifications: { "x-test/a": params, "x-test/b": params } });
  return (value) => errorsOf(wired({ wires: [wire] }).decode(call("x-test/a", value)));
};

test("a schema may refer to an $anchor", async () => {
  const faultsOf = await checking({
    type: "object",
    properties: { size: { $ref: "#size" } },
    $defs: { size: { $anchor: "size", type: "integer" } },
  });
  expect([faultsOf({ size: 1 }), faultsOf({ size: "1" })]).toEqual([
    undefined,
    { "/params/size": ["must be an integer"] },
  ]);
});

const DRAFT_7 = "http://json-schema.org/draft-07/schema#";

test("a schema that names draft-07 compiles, shared or not", async () => {
  const faultsOf = await checking(
    { $schema: DRAFT_7, $ref: "#/definitions/list", definitions: { list: { type: "array", items: aNote } } },
    [{ $schema: DRAFT_7, ...note }],
  );
  expect([faultsOf([{ text: "a" }]), faultsOf([{}])]).toEqual([undefined, { "/params/0/text": ["is required"] }]);
});

test.each([
  { $schema: DRAFT_7, type: "array", items: [{ type: "string" }] },
  { $schema: DRAFT_7, type: "array", additionalItems: false },
  { $schema: "http://json-schema.org/draft-04/schema#", type: "string" },
])("%j, which 2020-12 would read differently, is refused with the draft to use", (params) => {
  expect(() => compileWire({ name: "old", hostNotifications: { "x-old/a": params } })).toThrow("JSON Schema 2020-12.");
});
