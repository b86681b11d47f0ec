import { describe, expect, test } from "vitest";
import { catalog, ref, sample } from "../../../tools/codegen/test/samples.js";
import { call, dispatch, errorsOf, failure, fromHost, reply, wired } from "./support.js";

const SEEDS = [1, 2, 3, 4];
const OF_EACH_TYPE = { string: "7", number: 7, boolean: false, null: null, array: [], object: {} };

const pointer = (path) => path.map((step) => `/${String(step).replaceAll("/", "~1")}`).join("");

function replaced(value, [step, ...rest], replacement) {
  if (step === undefined) return replacement;
  return Object.assign(Array.isArray(value) ? [...value] : { ...value }, {
    [step]: replaced(value[step], rest, replacement),
  });
}

/** A sample passes even in the strictest mode; then each of its fields is dropped, and given every wrong type. */
function expectEveryFaultFound({ name, at, wrap, sender, ...context }) {
  const send = (serializer, value) => serializer[sender === "host" ? "decode" : "encode"](wrap(value));
  const lenient = wired(context);
  const strict = wired({ ...context, unknown: "reject" });
  const code = sender === "host" ? "ProtocolViolation" : "ValidationFailed";
  const missed = [];
  for (const seed of SEEDS) {
    const { value, places } = sample(ref(name), seed);
    expect(errorsOf(send(strict, value))).toBeUndefined();
    for (const { path, required, types } of places) {
      const allowed = types.map((type) => type.replace("integer", "number"));
      const wrong = Object.entries(OF_EACH_TYPE).flatMap(([type, other]) => (allowed.includes(type) ? [] : [other]));
      const mayBeDropped = !required || ((at === "/error/data" || name === "HostPingParams") && path.length === 0);
      for (const replacement of mayBeDropped ? wrong : [undefined, ...wrong]) {
        const { problem } = send(lenient, replaced(value, path, replacement));
        const found = Object.entries(problem?.errors ?? {}).flatMap(([place, messages]) => messages.map(() => place));
        const expected = at + pointer(path);
        if (problem?.code !== code || found.join() !== expected) missed.push({ seed, expected, replacement, problem });
      }
    }
  }
  expect(missed).toEqual([]);
}

test.each(Object.entries(catalog.actions))("a broken %s is refused at the right field", (_, action) => {
  const { definition: name, clientDispatchable } = action;
  expectEveryFaultFound({ name, at: "/params/action", wrap: fromHost, sender: "host" });
  if (clientDispatchable) expectEveryFaultFound({ name, at: "/params/action", wrap: dispatch, sender: "client" });
});

describe.each([
  ["client", "host"],
  ["host", "client"],
])("from the %s", (sender, receiver) => {
  test.each(Object.entries(catalog.commands[sender]))(
    "a broken %s or result is refused at the right field",
    (method, command) => {
      expectEveryFaultFound({ name: command.params, at: "/params", wrap: (params) => call(method, params, 1), sender });
      expectEveryFaultFound({ name: command.result, at: "/result", wrap: reply, sender: receiver, answering: method });
    },
  );

  test.each(Object.entries(catalog.notifications[sender]))(
    "a broken %s is refused at the right field",
    (method, { params }) => {
      expectEveryFaultFound({ name: params, at: "/params", wrap: (value) => call(method, value), sender });
    },
  );
});

test.each(Object.entries(catalog.channels).filter(([, { state }]) => state))(
  "a broken %s snapshot is refused at the right field",
  (kind, { state: name }) => {
    const wrap = (state) => reply({ snapshot: { resource: kind, fromSeq: 0, state } });
    expectEveryFaultFound({ name, at: "/result/snapshot/state", wrap, sender: "host", answering: "subscribe" });
  },
);

// A state with few required fields can't be told from one of an unknown form once it lacks one of them.
test.each([
  ...["session", "chat", "terminal", "automationRun"].map((kind) => [kind, "allow"]),
  ...["changeset", "resourceWatch", "canvas"].map((kind) => [kind, "reject"]),
])(
  "a broken %s snapshot is refused at the right field, even if its kind is not known (unknown: %s)",
  (kind, unknown) => {
    expectEveryFaultFound({
      name: catalog.channels[kind].state,
      at: "/result/snapshot/state",
      wrap: (state) => reply({ snapshot: { resource: "any:/1", fromSeq: 0, state } }),
      sender: "host",
      answering: "subscribe",
      kindOf: () => undefined,
      unknown,
    });
  },
);

test.each(Object.entries(catalog.errors).filter(([, { data }]) => data))(
  "broken data of %s is refused at the right field",
  (_, { code, data: name }) => {
    const wrap = (data) => failure({ code, message: "No.", data });
    expectEveryFaultFound({ name, at: "/error/data", wrap, sender: "host", answering: "ping" });
  },
);
