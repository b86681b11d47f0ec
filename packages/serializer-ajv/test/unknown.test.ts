import { expect, test } from "vitest";
import { call, delta, dispatch, errorsOf, failure, fromHost, reply, wired } from "./support.js";

const started = (kind) => ({
  type: "chat/turnStarted",
  turnId: "t",
  startedAt: "",
  message: { text: "", origin: { kind } },
});

const NOVELTIES = [
  ["an action", fromHost({ type: "chat/teleported", to: "Mars" }), "/params/action/type"],
  ["an action named like a member of Object", fromHost({ type: "constructor" }), "/params/action/type"],
  [
    "a variant",
    fromHost({ type: "chat/responsePart", turnId: "t", part: { kind: "hologram" } }),
    "/params/action/part/kind",
  ],
  ["a value of an open enum", fromHost(started("oracle")), "/params/action/message/origin/kind"],
  ["a value that is part of a known one", fromHost(started("use")), "/params/action/message/origin/kind"],
  ["a field", fromHost({ ...delta, "a/b~c": 1 }), "/params/action/a~1b~0c"],
  ["a field that is part of a known one", fromHost({ ...delta, turn: 1 }), "/params/action/turn"],
  ["a field beside the params", { ...fromHost(delta), trace: "1" }, "/trace"],
  ["a notification", call("x-app/noticed", [1]), "/method"],
  ["a request", call("toString", undefined, "a"), "/method"],
  ["an error code", failure({ code: -32099, message: "No.", data: 7 }), "/error/code"],
];

test.each(NOVELTIES)("by default, %s that is unknown passes intact", (_, message) => {
  expect(wired({ answering: "ping" }).decode(message)).toEqual({ ok: true, value: message });
});

test.each(NOVELTIES)("on request, %s that is unknown is refused", (_, message, pointer) => {
  expect(Object.keys(errorsOf(wired({ answering: "ping", unknown: "reject" }).decode(message)))).toEqual([pointer]);
});

test("a private channel's state passes, unless it is held as a known kind or the unknown is rejected", () => {
  const message = reply({ snapshot: { resource: "x-notes:/1", state: { entries: ["milk"] }, fromSeq: 0 } });
  const decode = (options) => wired({ answering: "subscribe", kindOf: () => undefined, ...options }).decode(message);
  expect(decode()).toEqual({ ok: true, value: message });
  expect(decode({ kindOf: () => "session" }).ok).toBe(false);
  expect(decode({ unknown: "reject" }).ok).toBe(false);
});

test("the same goes for what the client sends", () => {
  const message = dispatch({ type: "x-app/pinned" });
  expect(wired().encode(message)).toEqual({ ok: true, value: JSON.stringify(message) });
  expect(errorsOf(wired({ unknown: "reject" }).encode(message))).toEqual({
    "/params/action/type": ["is not a known action"],
  });
});

test("rejecting the unknown spares what the protocol leaves open", () => {
  const { encode, decode } = wired({ unknown: "reject", answering: "tools/list" });
  const tools = [{ name: "add", inputSchema: { type: "object", additionalProperties: false } }];
  const passed = [
    decode(fromHost({ ...delta, _meta: { vendor: 1 } })),
    encode(dispatch({ type: "chat/truncated", neverSent: undefined })),
    encode(dispatch({ type: "session/activeClientSet", activeClient: { clientId: "c", tools } })),
    encode(call("tools/list", { channel: "mcp" }, 1)),
    decode(reply({ tools: [] })),
    decode(call("subscribe", { channel: "resourceWatch" }, 1)),
    encode(fromHost({ type: "resourceWatch/changed", changes: { items: [] } })),
  ];
  expect(passed.flatMap((result) => errorsOf(result) ?? [])).toEqual([]);
});
